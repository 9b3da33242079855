// A case has the keys of its batch and of the whole file, unless it states its own.
#include <re2/re2.h>

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/load/dmoj/package.h"
#include "core/problem/package_files.h"
#include "core/problem/subtasks.h"
#include "core/run/preparing.h"

namespace gauntlet::dmoj {
namespace {

std::vector<std::string> case_keys() {
  return {"in",
          "out",
          "points",
          "checker",
          "binary_data",
          "generator",
          "generator_args",
          "generator_in",
          "output_prefix_length",
          "wall_time_factor",
          "short_circuit",
          "dependencies"};
}

Node inheriting(Node own, const Node& above) {
  for (const std::string& key : case_keys()) {
    if (value_of(own, key) == nullptr && value_of(above, key) != nullptr)
      own.set(key, above.get(key));
  }
  return own;
}

double points_of(const Node& node) {
  return value_of(node, "points") != nullptr ? node.get("points").as_number() : 1;
}

// DMOJ ends every line of a text with LF alone, also the last.
fs::path with_its_line_ends(const fs::path& file, Cache& cache) {
  bool has_cr = false;
  char last = '\n';
  read_blocks(file, [&](std::string_view block) {
    has_cr = has_cr || block.find('\r') != block.npos;
    last = block.back();
  });
  if (!has_cr && last == '\n') return file;
  std::string text = read_file(file);
  if (has_utf16_mark(text)) return file;  // which the suite refuses by its name
  text = replace_all(replace_all(std::move(text), "\r\n", "\n"), "\r", "\n");
  if (!text.ends_with('\n')) text += '\n';
  return stored_file(text, cache);
}

// Names sort before numbers, and numbers by value.
using Key = std::tuple<bool, double, std::string>;

Key key_of_label(const std::string& label) {
  return is_number(label) ? Key{true, parse_number(label).value_or(0), ""} : Key{false, 0, label};
}

struct Found {
  bool is_batch = false;
  std::map<Key, Node> cases;
};

void find_files(const Package& package, const Node* format, const std::string& role,
                std::map<Key, Found>& found) {
  const RE2 pattern(
      "(?i)" + (format != nullptr
                    ? format->as_text()
                    : R"(.*?(?:(?:^|\W)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$)"),
      RE2::Quiet);
  const std::map<std::string, int>& groups = pattern.NamedCapturingGroups();
  if (format != nullptr && (!pattern.ok() || !groups.contains("case"))) {
    format->fail("we cannot read this pattern, or it has no group 'case'");
  }
  std::vector<re2::StringPiece> parts(pattern.NumberOfCapturingGroups() + 1);
  const auto part = [&](const char* name) {
    return groups.contains(name) ? std::string(parts[groups.at(name)]) : "";
  };
  for (const fs::path& file : list_files(package.unpacked)) {
    const std::string name = file.lexically_relative(package.unpacked).string();
    const bool has_role = lower_case(name).starts_with(role) ||
                          lower_case(name).find("." + role) != std::string::npos;
    if ((format == nullptr && !has_role) ||
        !pattern.Match(name, 0, name.size(), RE2::ANCHOR_START, parts.data(),
                       static_cast<int>(parts.size())))
      continue;
    Found& entry = found[key_of_label(part("batch").empty() ? part("case") : part("batch"))];
    entry.is_batch |= !part("batch").empty();
    entry.cases.emplace(key_of_label(part("case")), Node::map(package.config.at))
        .first->second.set(role, Node::scalar(name, package.config.at));
  }
}

// Without a list, patterns pair the files of the archive.
std::vector<Node> matched_cases(const Package& package, const Node& settings) {
  if (package.unpacked.empty())
    package.config.fail("this DMOJ problem has neither a list of 'test_cases' nor an 'archive'");
  settings.allow_keys({"input_format", "output_format", "case_points"});
  std::map<Key, Found> found;
  find_files(package, value_of(settings, "input_format"), "in", found);
  find_files(package, value_of(settings, "output_format"), "out", found);
  const Node* points = value_of(settings, "case_points");
  if (points != nullptr && points->items.size() < found.size())
    points->fail("there are more cases or batches than points");
  std::vector<Node> cases;
  for (const auto& [key, entry] : found) {
    Node node = entry.cases.begin()->second;
    if (entry.is_batch) {
      Node batched{.kind = Node::Kind::kList};
      for (const auto& [place, own] : entry.cases) batched.items.push_back(own);
      node = Node::map(package.config.at);
      node.set("batched", batched);
    }
    if (points != nullptr) node.set("points", points->items[cases.size()]);
    cases.push_back(std::move(node));
  }
  return cases;
}

class CaseReader {
 public:
  CaseReader(const Package& package, Host& host) : package_(package), host_(host) {}

  void add_all(const std::vector<Node>& nodes, bool are_pretests) {
    for (const Node& own : nodes) {
      Node node = inheriting(own, package_.config);
      if (are_pretests) node.set("points", Node::scalar("0"));
      value_of(own, "batched") != nullptr ? add_batch(node) : add_lone(node);
    }
  }

  void finish(Problem& problem) {
    const std::vector<fs::path> made = prepare(runs_, host_);
    for (std::size_t i = 0; i < made.size(); ++i) {
      TestSource& test = tests_[generated_[i]];
      if (test.input.empty()) test.input = made[i] / kPreparedOutput;
      if (test.answer.empty()) test.answer = made[i] / kPreparedErrors;
    }
    host_.workers.for_each(tests_.size(), [&](std::size_t i, Worker&) {
      if (tests_[i].settings.exact_data) return;
      for (fs::path* file : {&tests_[i].input, &tests_[i].answer})
        *file = with_its_line_ends(*file, host_.cache);
    });
    const Node* interactive = value_of(package_.config, "interactive");
    problem.checker = interactive != nullptr
                          ? read_interactor(package_, *interactive)
                          : read_checker(package_, value_of(first_, "checker"),
                                         !tests_.empty() && tests_[0].settings.exact_data);
    if (problem.checker.programs.empty() ||
        problem.checker.programs[0].protocol != CheckerProtocol::kCms) {
      for (TestSource& test : tests_) test.settings.checker_arguments.clear();
    }
    set_subtasks(std::move(tests_), subtasks_, problem);
  }

 private:
  // After a failed case that has no points, nothing more is judged.
  Subtask& open(const std::string& name, const Node& node, Aggregate aggregate) {
    return subtasks_.emplace_back(
        Subtask{.name = name, .at = node.at, .aggregate = aggregate, .needs = gates_});
  }

  void add_batch(const Node& node) {
    Subtask& batch = open(fmt::format("batch{}", ++batches_), node, Aggregate::kMin);
    batch.points = points_of(node);
    if (const Node* needs = value_of(node, "dependencies")) {
      for (const Node& need : needs->as_list())
        batch.needs.push_back(fmt::format("batch{}", need.as_count()));
    }
    for (const Node& own : node.get("batched").as_list())
      add_case(inheriting(own, node), batches_, batch);
    if (batch.points == 0) gates_.push_back(batch.name);
  }

  void add_lone(const Node& node) {
    const double points = points_of(node);
    const bool continues = !subtasks_.empty() && subtasks_.back().aggregate == Aggregate::kSum &&
                           (subtasks_.back().points == 0) == (points == 0);
    if (!continues) {
      open(++runs_of_cases_ == 1 ? "cases" : fmt::format("cases{}", runs_of_cases_), node,
           Aggregate::kSum);
      if (points == 0) gates_.push_back(subtasks_.back().name);
    }
    subtasks_.back().points += points;
    add_case(node, 0, subtasks_.back());
  }

  void add_case(const Node& node, int batch, Subtask& subtask) {
    node.allow_keys(case_keys());
    if (tests_.empty()) first_ = node;
    const auto checker_of = [](const Node& own) {
      return own.find("checker") ? own.get("checker").to_string() : "";
    };
    if (checker_of(node) != checker_of(first_))
      node.fail("DMOJ's checkers that differ from case to case are not supported");
    const Node* generator = value_of(node, "generator");
    const auto file = [&](const char* key) {
      const Node* name = value_of(node, key);
      return name != nullptr        ? package_.file(*name)
             : generator != nullptr ? fs::path()
                                    : stored_file("", host_.cache);
    };
    TestSource test{.name = fmt::format("{:02}", tests_.size() + 1),
                    .input = file("in"),
                    .answer = file("out")};
    if (test.input.empty() || test.answer.empty()) add_generator(*generator, node);
    const Node* binary = value_of(node, "binary_data");
    test.settings.exact_data = binary != nullptr && binary->as_bool();
    test.settings.points = subtask.worths.emplace_back(points_of(node));
    test.settings.checker_arguments = {fmt::format("{}", points_of(node)),
                                       std::to_string(tests_.size()), std::to_string(batch)};
    subtask.tests.push_back(tests_.size());
    tests_.push_back(std::move(test));
  }

  // It prints the input, and the answer on stderr.
  void add_generator(const Node& generator, const Node& node) {
    const auto setting = [&](const char* key) {
      return generator.is_map() ? value_of(generator, key) : nullptr;
    };
    Preparation run{
        .call = {package_.program(generator.is_map() ? generator.get("source") : generator,
                                  setting("flags"))},
        .at = node.at,
        .keeps_errors = true};
    if (const Node* language = setting("language"); language && language->as_text() == "PY2")
      run.call.source.language = "python2";
    const Node* arguments = value_of(node, "generator_args");
    if (arguments == nullptr || arguments->items.empty()) arguments = setting("args");
    if (arguments != nullptr) run.call.arguments = arguments->as_texts();
    if (const Node* input = value_of(node, "generator_in")) run.input = package_.file(*input);
    if (value_of(node, "in") != nullptr &&
        (value_of(node, "generator_args") || !run.input.empty())) {
      node.fail("this case has both an input and the arguments to generate one");
    }
    generated_.push_back(tests_.size());
    runs_.push_back(std::move(run));
  }

  const Package& package_;
  Host& host_;
  Node first_ = Node::map();
  std::vector<TestSource> tests_;
  std::vector<Subtask> subtasks_;
  std::vector<std::string> gates_;
  std::vector<Preparation> runs_;
  std::vector<std::size_t> generated_;  // the test of each run
  int batches_ = 0;
  int runs_of_cases_ = 0;
};

}  // namespace

void read_cases(const Package& package, Host& host, Problem& problem) {
  const Node& config = package.config;
  std::vector<std::string> keys = case_keys();
  keys.insert(keys.end(),
              {"archive", "test_cases", "pretest_test_cases", "signature_grader", "interactive",
               "unbuffered", "output_limit_length", "symlinks", "file_io", "hints"});
  config.allow_keys(keys);
  CaseReader reader(package, host);
  if (const Node* pretests = value_of(config, "pretest_test_cases"))
    reader.add_all(pretests->as_list(), true);
  const Node* cases = value_of(config, "test_cases");
  reader.add_all(cases != nullptr && cases->is_list()
                     ? cases->items
                     : matched_cases(package, cases != nullptr ? *cases : Node::map()),
                 false);
  reader.finish(problem);
}

}  // namespace gauntlet::dmoj
