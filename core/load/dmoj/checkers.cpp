// The commonest of DMOJ's checkers are built-in comparisons. The others, and a problem's own Python
// module, run under configs/checkers/dmoj_checker.py.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/install.h"
#include "core/base/text.h"
#include "core/load/dmoj/package.h"
#include "core/problem/package_files.h"

namespace gauntlet::dmoj {
namespace {

// `usual` are the files that it is given under the type `default`.
CheckerProgram read_bridged(const Package& package, const Node& node,
                            const std::vector<std::string>& usual) {
  node.allow_keys({"files", "lang", "type", "flags", "feedback", "cached", "time_limit",
                   "memory_limit", "compiler_time_limit", "preprocessing_time",
                   "args_format_string", "unbuffered"});
  CheckerProgram program{.source = package.program(node.get("files"), value_of(node, "flags")),
                         .out_of = std::nullopt};
  if (const Node* language = value_of(node, "lang"); language && language->as_text() == "PY2")
    program.source.language = "python2";
  const Node* type = value_of(node, "type");
  if (type == nullptr || type->as_text() == "default") {
    program.files = usual;
  } else if (type->text != "testlib") {
    type->fail(fmt::format("DMOJ's programs of the type '{}' are not supported", type->text));
  }
  if (const Node* format = value_of(node, "args_format_string")) {
    program.files = command_words(format->as_text(), format->at);
    for (std::string& word : program.files) {
      for (const std::string file : {"input", "output", "answer"})
        word = replace_all(word, "{" + file + "_file}", file);
    }
  }
  return program;
}

Comparison read_floats(const std::string& name, const Node& arguments) {
  arguments.allow_keys({"precision", "error_mode"});
  const Node* precision = value_of(arguments, "precision");
  const Node* stated = value_of(arguments, "error_mode");
  const std::string mode = name == "floatsabs"   ? "absolute"
                           : name == "floatsrel" ? "relative"
                           : stated != nullptr
                               ? stated->as_choice({"default", "absolute", "relative"})
                               : "default";
  const double tolerance =
      std::pow(10, precision != nullptr ? -std::trunc(precision->as_number()) : -6);
  Comparison comparison{.spacing = Comparison::Spacing::kFilledLines, .skip_output_bom = false};
  if (mode != "relative") comparison.absolute_tolerance = tolerance;
  if (mode != "absolute") comparison.relative_tolerance = tolerance;
  return comparison;
}

// As a Python literal.
std::string literal_of(const Node& node) {
  std::vector<std::string> items;
  const auto quoted = [](const std::string& text) {
    return "'" +
           replace_all(replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'"), "\n", "\\n") + "'";
  };
  items.reserve(node.items.size());
  for (const Node& item : node.items)
    items.push_back((node.is_map() ? quoted(item.key) + ":" : "") + literal_of(item));
  if (node.is_map()) return "{" + join(items, ",") + "}";
  if (node.is_list()) return "[" + join(items, ",") + "]";
  if (!node.is_scalar()) return "None";
  const std::string word = node.quoted ? "" : lower_case(node.text);
  if (word == "true" || word == "yes") return "True";
  if (word == "false" || word == "no") return "False";
  return parse_number(word) ? word : quoted(node.text);
}

CheckerProgram python_checker(const Package& package, const Node& name, const Node& arguments) {
  Source source{.path = data_folder() / "configs/checkers/dmoj_checker.py"};
  std::string module = name.text;
  if (module.find('.') != std::string::npos) {
    source.helpers[module = "checker.py"] = package.file(name);
  } else {
    name.as_choice({"standard", "floats", "floatsabs", "floatsrel", "identical", "bridged",
                    "rstripped", "sorted", "unordered", "easy", "linecount"});
  }
  return {.source = source,
          .protocol = CheckerProtocol::kCms,
          .arguments = {module, literal_of(arguments)}};
}

}  // namespace

CheckerSpec read_checker(const Package& package, const Node* checker, bool binary) {
  using enum Comparison::Spacing;
  const Node name = checker == nullptr  ? Node::scalar("standard")
                    : checker->is_map() ? checker->get("name")
                                        : *checker;
  const Node* given =
      checker != nullptr && checker->is_map() ? value_of(*checker, "args") : nullptr;
  const Node arguments = given != nullptr ? *given : Node::map();
  CheckerSpec spec{.name = name.as_text(), .comparison = std::nullopt};
  if (spec.name == "standard" || spec.name == "identical") {
    spec.comparison = {.spacing = spec.name == "standard" ? kFilledLines
                                  : binary                ? kBytes
                                                          : kExact,
                       .skip_output_bom = false};
  } else if (spec.name == "floats" || spec.name == "floatsabs" || spec.name == "floatsrel") {
    spec.comparison = read_floats(spec.name, arguments);
  } else if (spec.name == "bridged") {
    spec.programs = {read_bridged(package, arguments, {"input", "output", "answer"})};
  } else {
    spec.programs = {python_checker(package, name, arguments)};
  }
  return spec;
}

CheckerSpec read_interactor(const Package& package, const Node& interactive) {
  CheckerProgram program = read_bridged(package, interactive, {"input", "answer"});
  const Node* unbuffered = value_of(interactive, "unbuffered");
  program.source.unbuffered = unbuffered == nullptr || unbuffered->as_bool();
  return {.name = program.source.path.filename().string(),
          .comparison = std::nullopt,
          .interactor = program};
}

}  // namespace gauntlet::dmoj
