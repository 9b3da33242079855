#include "gen/values/kinds.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "core/base/text.h"
#include "gen/values/geometry/figure.h"
#include "gen/values/graph/edge_list.h"
#include "gen/values/pattern/pattern.h"
#include "gen/values/pool/pool.h"
#include "gen/values/sequence/sequence.h"
#include "gen/values/simple/simple.h"
#include "gen/values/table/matrix.h"

namespace gauntlet::gen {
namespace {

constexpr std::array kKinds = {
    &kPrimeKind,   &kDecimalKind, &kWordKind,   &kCharKind,    &kArrayKind,  &kPermutationKind,
    &kStringKind,  &kDigitsKind,  &kMatrixKind, &kGridKind,    &kTreeKind,   &kGraphKind,
    &kPatternKind, &kPickKind,    &kPoolKind,   &kPolygonKind, &kPointsKind,
};

std::string definition_of(const Kind& kind) {
  std::vector<std::string> properties;
  for (const Option& option : kind.options) {
    properties.push_back(fmt::format(R"(        "{}": {{"description": "{}", {}}})", option.key,
                                     option.help, option.schema));
  }
  return fmt::format(R"(    "{0}": {{
      "type": "object",
      "required": ["{0}"],
      "additionalProperties": false,
      "properties": {{
{1}
      }}
    }},
)",
                     kind.name(), join(properties, ",\n"));
}

}  // namespace

const Kinds& all_kinds() {
  static constexpr Kinds kAll{kKinds, define_simple, simple_shapes, count_distinct_primes};
  return kAll;
}

std::string schema_of_kinds() {
  std::string text;
  std::string references;
  std::vector<std::string> keys;
  std::vector<std::string> shapes;
  for (const Kind* kind : kKinds) {
    text += definition_of(*kind);
    references += fmt::format(",\n        {{\"$ref\": \"#/definitions/{}\"}}", kind->name());
    keys.push_back(fmt::format("\"{}\"", kind->name()));
    for (const std::string& shape : kind->shapes()) {
      if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
    }
  }
  return text + fmt::format(R"(    "value": {{
      "anyOf": [
        {{"$ref": "#/definitions/range"}}{}
      ]
    }},
    "values": {{
      "anyOf": [
        {{"$ref": "#/definitions/value"}},
        {{
          "type": "object",
          "additionalProperties": {{"$ref": "#/definitions/value"}},
          "propertyNames": {{"not": {{"enum": [{}]}}}}
        }}
      ]
    }},
    "shape": {{
      "enum": ["{}"]
    }},
)",
                            references, join(keys, ", "), join(shapes, "\", \""));
}

std::string python_of_kinds() {
  std::vector<std::string_view> sources;
  std::string text;
  for (const Kind* kind : kKinds) {
    if (kind->python.empty() || std::ranges::count(sources, kind->python) > 0) continue;
    sources.push_back(kind->python);
    // What it imports, and its title, are left to reader.py.
    text += kind->python.substr(kind->python.find("\n\n\n") + 1);
  }
  return text;
}

}  // namespace gauntlet::gen
