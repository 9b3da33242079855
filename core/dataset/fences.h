#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct FencedCode {
  std::string code;
  std::string language;  // as languages.yaml names it, if the fence says one that we know
};

// The program in a model's Markdown answer; nothing if the text has no fence outside a string. Of
// several blocks it is the last that defines `function`, or else the last that names a language,
// or else the last.
std::optional<FencedCode> fenced_code(std::string_view text, const std::string& function);

}  // namespace gauntlet
