#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/config/node.h"

namespace gauntlet::gen {

class Compiler;

// A key of a kind's map.
struct Option {
  // What it holds, as JSON Schema.
  static constexpr std::string_view kFlag = R"("type": "boolean")";
  static constexpr std::string_view kName = R"("type": "string")";
  static constexpr std::string_view kText = R"("type": ["string", "number", "boolean"])";
  static constexpr std::string_view kExpression = R"("type": ["string", "number"])";
  static constexpr std::string_view kRange = R"("allOf": [{"$ref": "#/definitions/range"}])";
  static constexpr std::string_view kValue = R"("allOf": [{"$ref": "#/definitions/value"}])";
  static constexpr std::string_view kValueOrTuple =
      R"("allOf": [{"$ref": "#/definitions/values"}])";

  std::string_view key;
  std::string_view schema;
  std::string_view help;
};

inline constexpr Option kFromOption = {"from", R"("enum": [0, 1])",
                                       "Whether numbering starts at 0 or, by default, at 1."};
inline constexpr Option kSortedOption = {"sorted",
                                         R"("enum": [true, false, "ascending", "descending"])",
                                         "Never falling, or with descending never rising."};

// A kind of value, such as `array`. This and the Compound that it compiles to are all that the rest
// of Gauntlet knows of it, and neither has a part that can be left out.
struct Kind {
  enum class Takes {
    kToken,  // one integer inside, so that it can be an element of any other kind
    kPartOfLine,
    kLines,
  };
  // What its first option is.
  enum class Size { kNone, kStated, kStatedOrRange };
  // Appends the steps of `NAME: VALUE`, whose keys have been checked.
  using Compile = void(Compiler& compiler, const Node& named);
  using Shapes = std::vector<std::string>();

  // The first option names the kind. `python` defines what its Compound's reader_call() calls.
  constexpr Kind(std::span<const Option> its_options, Takes its_room, Size its_size,
                 Compile& compiling, Shapes& its_shapes, std::string_view its_python)
      : options(its_options),
        takes(its_room),
        size(its_size),
        compile(compiling),
        shapes(its_shapes),
        python(its_python) {}

  std::string_view name() const { return options[0].key; }
  void check_keys(const Node& value) const {
    std::vector<std::string> keys;
    for (const Option& option : options) keys.emplace_back(option.key);
    value.allow_keys(keys);
  }

  std::span<const Option> options;
  Takes takes;
  Size size;
  Compile& compile;
  Shapes& shapes;
  std::string_view python;
};

}  // namespace gauntlet::gen
