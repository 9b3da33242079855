#include "core/problem/checker_spec.h"

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/compare/ignore.h"
#include "core/config/yaml.h"
#include "core/problem/programs.h"

namespace gauntlet {
namespace {

constexpr std::uint64_t kMostPasses = 100;

std::optional<CheckerProtocol> parse_protocol(std::string_view name) {
  if (name == "testlib") return CheckerProtocol::kTestlib;
  if (name == "kattis") return CheckerProtocol::kKattis;
  if (name == "cms") return CheckerProtocol::kCms;
  return std::nullopt;
}

bool is_built_in(const std::string& name) { return name == "kattis" || named_comparison(name); }

[[noreturn]] void fail_unknown(const Node& node, const std::string& name) {
  std::vector<std::string> names = comparison_names();
  names.emplace_back("kattis");
  node.fail(fmt::format("'{}' is neither a built-in checker nor a file{}", name,
                        suggestion(name, names)));
}

// The map that a one-line form stands for: NAME, float:1e-4, "kattis FLAGS", FILE or cms:FILE.
Node spelled_out(const Node& node, const fs::path& folder) {
  if (!node.is_scalar()) return node;
  const std::string& text = node.text;
  if (text.starts_with('{')) return parse_yaml(text, node.at.file);
  const std::size_t split = text.find_first_of(": ");
  const std::string head = text.substr(0, split);
  const std::string rest(split == std::string::npos ? "" : trim(text.substr(split + 1)));
  Node map = Node::map(node.at);
  const auto set = [&](const char* key, const std::string& value) {
    map.set(key, Node::scalar(value, node.at));
  };
  if (is_built_in(text)) {
    set("name", text);
  } else if (!text.empty() && fs::exists(fs::absolute(text, folder))) {
    set("program", text);
  } else if (head == "float") {
    set("name", head);
    set("tolerance", rest);
  } else if (head == "kattis" && text[split] == ' ') {
    set("name", head);
    set("args", rest);
  } else if (parse_protocol(head) && !rest.empty()) {
    set("protocol", head);
    set("program", rest);
  } else {
    fail_unknown(node, text);
  }
  return map;
}

std::vector<std::string> read_arguments(const Node& node) {
  const Node* arguments = node.find("args");
  if (arguments == nullptr) return {};
  return arguments->is_scalar() ? split_words(arguments->text) : arguments->as_texts();
}

double read_tolerance(const Node& node) {
  const double tolerance = node.as_number();
  if (tolerance < 0) node.fail("a tolerance cannot be negative");
  return tolerance;
}

void read_tolerances(const Node& node, Comparison& comparison) {
  const Node* both = node.find("tolerance");
  const Node* absolute = node.find("absolute");
  const Node* relative = node.find("relative");
  if (both != nullptr && (absolute != nullptr || relative != nullptr)) {
    both->fail_at_key("'tolerance' sets both 'absolute' and 'relative'; give it or them");
  }
  if (both != nullptr) absolute = relative = both;
  if (absolute == nullptr && relative == nullptr) return;
  comparison.absolute_tolerance = comparison.relative_tolerance = std::nullopt;
  if (absolute != nullptr) comparison.absolute_tolerance = read_tolerance(*absolute);
  if (relative != nullptr) comparison.relative_tolerance = read_tolerance(*relative);
}

void read_built_in(const Node& node, CheckerSpec& spec) {
  const Node* name = node.find("name");
  const bool has_tolerance =
      node.find("tolerance") || node.find("absolute") || node.find("relative");
  spec.name = name != nullptr ? name->as_text() : has_tolerance ? "float" : "tokens";
  if (spec.name == "kattis") {
    node.allow_keys({"name", "args", "ignore_exit_code"});
    spec.kattis_flags = read_arguments(node);
    spec.comparison = kattis_comparison(*spec.kattis_flags, Repeats::kRefused, node.at);
    return;
  }
  node.allow_keys({"name", "program", "ignore_case", "ignore", "tolerance", "absolute", "relative",
                   "exact_integers", "ignore_exit_code"});
  spec.comparison = named_comparison(spec.name);
  if (!spec.comparison) fail_unknown(node.get("name"), spec.name);
  Comparison& comparison = *spec.comparison;
  read_tolerances(node, comparison);
  if (const Node* value = node.find("ignore_case")) comparison.ignore_case = value->as_bool();
  if (const Node* value = node.find("exact_integers")) comparison.exact_integers = value->as_bool();
  if (const Node* patterns = node.find("ignore")) {
    for (const Node& pattern : patterns->as_list()) {
      if (const auto error = compare::pattern_error(pattern.as_text())) {
        pattern.fail(
            fmt::format("not a regular expression: {}; write \\ before ( [ * + or ? to "
                        "mean the character itself",
                        *error));
      }
      comparison.ignore.push_back(pattern.text);
    }
  }
}

CheckerProgram read_checker_program(const Node& node, const fs::path& folder, CheckerSpec& spec) {
  node.allow_keys({"program", "protocol", "args", "out_of", "passes", "answers", "time",
                   "ignore_exit_code", "processes", "fifos"});
  CheckerProgram program{.source = own_program(existing_path(node.get("program"), folder)),
                         .arguments = read_arguments(node)};
  program.source.may_use_scripts = true;
  spec.name = program.source.path.filename().string();
  if (const Node* protocol = node.find("protocol")) {
    program.protocol = *parse_protocol(protocol->as_choice({"testlib", "kattis", "cms"}));
  }
  if (const Node* out_of = node.find("out_of")) {
    program.out_of = out_of->as_number();
    if (*program.out_of <= 0) out_of->fail("'out_of' must be above 0");
  }
  if (const Node* passes = node.find("passes")) {
    if (program.protocol != CheckerProtocol::kKattis) {
      passes->fail_at_key("only a program with 'protocol: kattis' can ask for more passes");
    }
    if (passes->as_count() < 1 || passes->as_count() > kMostPasses) {
      passes->fail(fmt::format("'passes' must be from 1 to {}", kMostPasses));
    }
    spec.most_passes = static_cast<int>(passes->as_count());
  }
  if (const Node* answers = node.find("answers")) spec.uses_answers = answers->as_bool();
  if (const Node* time = node.find("time")) spec.limits.time = time->as_duration();
  return program;
}

void read_communication(const Node& node, bool is_manager, CheckerSpec& spec) {
  for (const char* key : {"processes", "fifos"}) {
    if (const Node* value = node.find(key); value != nullptr && !is_manager) {
      value->fail_at_key(fmt::format("only an interactor with 'protocol: cms' has '{}'", key));
    }
  }
  if (const Node* count = node.find("processes"))
    spec.communication.processes = read_processes(*count);
  if (const Node* fifos = node.find("fifos")) spec.communication.fifos = fifos->as_bool();
}

}  // namespace

int read_processes(const Node& node) {
  constexpr std::uint64_t kMostProcesses = 32;
  if (node.as_count() < 1 || node.as_count() > kMostProcesses) {
    node.fail(fmt::format("a manager can talk to 1 to {} processes", kMostProcesses));
  }
  return static_cast<int>(node.as_count());
}

CheckerSpec read_checker(const Node* checker, const Node* interactor, const fs::path& folder) {
  CheckerSpec spec;
  if (checker != nullptr || interactor != nullptr) spec.comparison.reset();
  if (checker != nullptr) {
    const Node node = spelled_out(*checker, folder);
    if (node.find("program") != nullptr) {
      spec.programs.push_back(read_checker_program(node, folder, spec));
      read_communication(node, false, spec);
    } else {
      read_built_in(node, spec);
    }
    if (const Node* value = node.find("ignore_exit_code")) spec.ignore_exit_code = value->as_bool();
  }
  if (interactor != nullptr) {
    if (interactor->is_scalar() && interactor->text.find(':') == std::string::npos) {
      existing_path(*interactor, folder);  // for its message, which lists no built-in checkers
    }
    const Node node = spelled_out(*interactor, folder);
    spec.interactor = read_checker_program(node, folder, spec);
    if (spec.ignore_exit_code || node.find("ignore_exit_code") != nullptr) {
      interactor->fail("'ignore_exit_code' does not work with an interactor");
    }
    read_communication(node, spec.interactor->protocol == CheckerProtocol::kCms, spec);
    if (checker != nullptr &&
        (spec.interactor->protocol == CheckerProtocol::kKattis || spec.most_passes > 1)) {
      checker->fail("a kattis program gives the verdict by itself; keep 'checker' or 'interactor'");
    }
  }
  return spec;
}

}  // namespace gauntlet
