#include "core/load/polygon/polygon.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/load/polygon/descriptor.h"

namespace gauntlet {
namespace {

using polygon::Descriptor;

void refuse_unsupported(const Descriptor& descriptor) {
  const pugi::xml_node judging = descriptor.root().child("judging");
  if (judging.attribute("run-count").as_int(1) != 1) {
    descriptor.fail(judging, "run-count: problems that run a solution twice are not supported");
  }
  for (const pugi::xml_node asset : descriptor.root().child("assets")) {
    const std::string name = asset.name();
    if (name != "checker" && name != "interactor" && name != "validators" && name != "validator" &&
        name != "solutions" && asset.first_child()) {
      descriptor.fail(asset, fmt::format("<{}> is not supported", name));
    }
  }
}

std::string read_name(pugi::xml_node root) {
  const pugi::xml_node names = root.child("names");
  pugi::xml_node name = names.find_child_by_attribute("name", "language", "english");
  if (!name) name = names.child("name");
  return name ? name.attribute("value").value() : root.attribute("short-name").value();
}

std::string read_stream_name(const Descriptor& descriptor, const char* attribute) {
  const std::optional<Node> name =
      descriptor.attribute(descriptor.root().child("judging"), attribute);
  if (!name || name->text == "stdin" || name->text == "stdout") return "";
  if (name->text.starts_with('.') || name->text.find('/') != std::string::npos) {
    name->fail(fmt::format("'{}' is not a plain file name", name->text));
  }
  return name->text;
}

// Standard checkers are named like "std::wcmp.cpp".
std::optional<Comparison> standard_comparison(std::string_view name) {
  if (!name.starts_with("std::")) return std::nullopt;
  return named_comparison(fs::path(std::string(name.substr(5))).stem().string());
}

CheckerSpec read_checker(const Descriptor& descriptor) {
  const pugi::xml_node assets = descriptor.root().child("assets");
  const bool percent = descriptor.root()
                           .child("judging")
                           .attribute("treat-points-from-checker-as-percent")
                           .as_bool();
  const auto program = [&](pugi::xml_node element) {
    return CheckerProgram{.source = descriptor.jury_source(element),
                          .out_of = percent ? std::optional(100.0) : std::nullopt};
  };
  const pugi::xml_node checker = assets.child("checker");
  CheckerSpec spec{.name = checker.attribute("name").as_string("checker"),
                   .comparison = standard_comparison(checker.attribute("name").value())};
  spec.limits.output = mebibytes(256);
  if (const pugi::xml_node interactor = assets.child("interactor"))
    spec.interactor = program(interactor);
  if (!checker && !spec.interactor)
    descriptor.fail(descriptor.root(), "the package has no checker");
  if (const auto type = descriptor.attribute(checker, "type"); type && type->text != "testlib") {
    type->fail(fmt::format("checkers of type '{}' are not supported", type->text));
  }
  if (checker && !spec.comparison) spec.programs.push_back(program(checker));
  return spec;
}

std::optional<Expectation> expectation_of(const std::string& tag) {
  using enum Verdict;
  const auto failing = [&](const std::vector<Verdict>& required) {
    std::vector<Verdict> permitted = required;
    permitted.insert(permitted.begin(), kAC);
    return Expectation{.label = tag,
                       .requirements = {{.permitted = permitted, .required = required}},
                       .sufficient = required};
  };
  if (tag == "main" || tag == "accepted") {
    return Expectation{.label = tag,
                       .requirements = {{.permitted = {kAC}, .permits_partial = true}}};
  }
  if (tag == "time-limit-exceeded-or-accepted") {
    return Expectation{.label = tag, .requirements = {{.permitted = {kAC, kTLE}}}};
  }
  if (tag == "wrong-answer" || tag == "presentation-error") return failing({kWA});
  if (tag == "time-limit-exceeded") return failing({kTLE});
  if (tag == "memory-limit-exceeded") return failing({kMLE});
  if (tag == "time-limit-exceeded-or-memory-limit-exceeded") return failing({kTLE, kMLE});
  if (tag == "runtime-error") return failing({kRE});
  if (tag == "rejected") return failing({kWA, kTLE, kMLE, kOLE, kRE});
  return std::nullopt;
}

void read_solutions(const Descriptor& descriptor, Problem& problem) {
  for (const pugi::xml_node element :
       descriptor.root().child("assets").child("solutions").children("solution")) {
    const std::string tag = element.attribute("tag").value();
    const std::string name = element.child("source").attribute("path").value();
    if (const std::optional<Expectation> expectation = expectation_of(tag)) {
      problem.submissions.push_back({name, descriptor.source(element), *expectation});
      if (tag == "main") problem.solution.source = problem.submissions.back().source;
    } else {
      problem.rules.notes.push_back(fmt::format("{} is left out: its tag is '{}'", name, tag));
    }
  }
}

// Resources that are built with every solution: a main program for each language, and headers.
void read_resources(const Descriptor& descriptor, Source& defaults) {
  std::vector<Grader>& graders = defaults.graders;
  std::vector<fs::path> headers;
  for (const pugi::xml_node element : descriptor.root().child("files").child("resources")) {
    if (!element.child("assets").find_child_by_attribute("asset", "name", "solution")) continue;
    const fs::path file = descriptor.path(element, element.attribute("path").value());
    if (!fs::is_regular_file(file)) descriptor.fail(element, "there is no file " + file.string());
    const auto other = std::ranges::find(graders, extension_of(file), [](const Grader& grader) {
      return extension_of(grader.main);
    });
    if (std::ranges::count(split_words(".cpp .cc .c .py .java .kt .rs .go .js .pas .dpr .cs"),
                           extension_of(file)) == 0) {
      headers.push_back(file);
    } else if (other == graders.end()) {
      graders.push_back({file});
    } else {
      const bool is_main = lower_case(file.stem().string()) == "grader" ||
                           lower_case(file.stem().string()) == "main";
      other->files.push_back(is_main ? std::exchange(other->main, file) : file);
    }
  }
  if (graders.empty()) defaults.includes = headers;
  for (Grader& grader : graders)
    grader.files.insert(grader.files.end(), headers.begin(), headers.end());
}

void read_validators(const Descriptor& descriptor, Problem& problem) {
  const pugi::xml_node assets = descriptor.root().child("assets");
  for (const pugi::xml_node parent : {assets, assets.child("validators")}) {
    for (const pugi::xml_node element : parent.children("validator")) {
      const Source source = descriptor.jury_source(element);
      problem.validators.push_back(
          {source.path.filename().string(), {source}, Validator::Protocol::kTestlib});
    }
  }
}

}  // namespace

bool is_polygon_package(const fs::path& folder) {
  return fs::is_regular_file(folder / "problem.xml");
}

Problem load_polygon(const fs::path& folder, Host& /*host*/) {
  const Descriptor descriptor(folder);
  refuse_unsupported(descriptor);
  Problem problem{.name = read_name(descriptor.root()), .origin = folder, .folder = folder};
  problem.input_file = read_stream_name(descriptor, "input-file");
  problem.output_file = read_stream_name(descriptor, "output-file");
  problem.checker = read_checker(descriptor);
  if (problem.checker.interactor && !(problem.input_file + problem.output_file).empty()) {
    descriptor.fail(descriptor.root().child("judging"),
                    "named input and output files are not supported with an interactor");
  }
  polygon::read_testset(descriptor, problem);
  read_resources(descriptor, problem.submission_defaults);
  read_validators(descriptor, problem);
  read_solutions(descriptor, problem);
  return problem;
}

}  // namespace gauntlet
