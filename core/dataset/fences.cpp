#include "core/dataset/fences.h"

#include <algorithm>
#include <map>
#include <vector>

#include "core/base/text.h"

namespace gauntlet {
namespace {

struct Block {
  std::string tag;
  std::string code;
  bool closed = false;
};

std::string language_of_tag(const std::string& tag) {
  static const std::map<std::string, const char*> kNames = {
      {"python", "python"}, {"python3", "python"}, {"py", "python"},
      {"c", "c"},           {"cpp", "cpp"},        {"c++", "cpp"},
      {"java", "java"},     {"kotlin", "kotlin"},  {"rust", "rust"},
      {"go", "go"},         {"js", "javascript"},  {"javascript", "javascript"}};
  const auto known = kNames.find(tag);
  return known == kNames.end() ? "" : known->second;
}

// `open` is the quotes of the Python string that the line starts in, and then the one it ends in.
void follow_long_strings(std::string_view line, std::string_view& open) {
  for (std::size_t i = 0; i + 3 <= line.size(); ++i) {
    for (const std::string_view quotes : {R"(""")", "'''"}) {
      if (line.substr(i, 3) != quotes || (!open.empty() && open != quotes)) continue;
      open = open.empty() ? quotes : "";
      i += 2;
      break;
    }
  }
}

// Where a fence starts that ends a line of prose or of code; the line's size if none does.
std::size_t trailing_fence(std::string_view line, std::string_view fence, std::string_view string,
                           bool inside) {
  const std::size_t at = line.find(fence);
  const std::string_view before = line.substr(0, at);
  if (at == line.npos || trim(before).empty() || before.find('#') != before.npos)
    return line.size();
  follow_long_strings(before, string);
  const std::string tag = lower_case(trim(line.substr(at + fence.size())));
  return string.empty() && (inside ? tag.empty() : !language_of_tag(tag).empty()) ? at
                                                                                  : line.size();
}

// The first is the text before any fence. That may be code, unless it `is_prose`.
std::vector<Block> blocks_of(std::string_view text, bool is_prose = false) {
  const std::string_view fence = text.find("```") != text.npos ? "```" : "~~~";
  std::vector<Block> blocks(1);
  std::string_view string;
  std::size_t indent = 0;
  const auto is_inside = [&] { return blocks.size() > 1 && !blocks.back().closed; };
  const auto take = [&](const std::string& line) {
    const std::size_t blanks = std::min(line.find_first_not_of(' '), line.size());
    const bool inside = is_inside();
    const std::string_view rest = std::string_view(line).substr(blanks);
    // A fence in a docstring is indented further than the one around the code.
    const bool is_fence =
        rest.starts_with(fence) && (string.empty() || (inside && blanks <= indent));
    if (is_fence && inside) {
      blocks.back().closed = true;
      string = "";
    } else if (is_fence) {
      const std::size_t tag = std::min(rest.find_first_not_of(fence[0]), rest.size());
      blocks.push_back({lower_case(trim(rest.substr(tag)))});
      indent = blanks;
    } else if (!blocks.back().closed) {
      if (inside || !is_prose) follow_long_strings(line, string);
      blocks.back().code += line.substr(std::min(indent, blanks)) + "\n";
    }
  };
  for (const std::string& line : split_lines(text)) {
    const std::size_t cut = trailing_fence(line, fence, string, is_inside());
    take(line.substr(0, cut));
    if (cut < line.size()) take(line.substr(cut));
  }
  // Quotes that are never closed were no string.
  return blocks.size() == 1 && !string.empty() ? blocks_of(text, true) : blocks;
}

}  // namespace

std::optional<FencedCode> fenced_code(std::string_view text, const std::string& function) {
  std::vector<Block> blocks = blocks_of(text);
  if (blocks.size() == 1) return std::nullopt;
  // Where the prompt opened the fence, the answer starts with the code and only closes it.
  const std::string_view before = trim(blocks[0].code);
  if (blocks[1].tag.empty() && !blocks.back().closed && !before.empty() && !before.ends_with(':') &&
      !before.ends_with('.')) {
    return FencedCode{blocks[0].code};
  }
  const auto rank = [&](const Block& block) {
    const bool defines =
        !function.empty() && block.code.find("def " + function) != std::string::npos;
    // A block without a tag may also show an input or an output.
    const bool calls = block.code.find('(') != std::string::npos;
    const int untagged = calls ? 2 : 1;
    const int by_tag = !language_of_tag(block.tag).empty() ? 3 : block.tag.empty() ? untagged : 0;
    return (defines ? 4 : 0) + by_tag;
  };
  const Block& best = *std::ranges::max_element(blocks.rbegin(), blocks.rend() - 1, {}, rank);
  return FencedCode{best.code, language_of_tag(best.tag)};
}

}  // namespace gauntlet
