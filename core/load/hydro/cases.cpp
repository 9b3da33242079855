#include "core/load/hydro/cases.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/problem/package_files.h"
#include "core/problem/subtasks.h"

namespace gauntlet::hydro {
namespace {

double number_in(const Node& map, const char* key) {
  const Node* value = value_of(map, key);
  return value != nullptr ? value->as_number() : 0;
}

// What a file's name says of it, by the first of Hydro's rules that finds its answer.
struct Pairing {
  std::string answer;
  std::string subtask;  // empty if it names none
  std::string id;
};

std::optional<Pairing> pair_by_name(const std::string& name, const std::set<std::string>& names) {
  static const RE2 kNumbered(
      R"((([\w.-]*?)(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT))");
  static const RE2 kByExtension(R"((\D*)\.(?:in|IN)(\d+))");
  static const RE2 kInSubtask(R"((\D*(\d+)[-_](\d+))\.(?:in|IN))");
  static const RE2 kLeading(R"(((\d+)[-_].*)\.(?:in|IN))");
  Pairing pairing;
  std::string stem;
  const auto answered = [&](const std::string& endings, const std::string& number = "") {
    for (const std::string& ending : split_words(endings)) {
      const std::string plain = stem + ending + number;
      for (const std::string& answer :
           {plain, replace_all(replace_all(plain, "input", "output"), "INPUT", "OUTPUT")}) {
        if (answer == name || !names.contains(answer) || (ending == ".txt" && answer == plain))
          continue;
        pairing.answer = answer;
        return true;
      }
    }
    pairing = {};
    return false;
  };
  const bool found =
      (RE2::FullMatch(name, kNumbered, &stem, nullptr, &pairing.subtask, &pairing.id) &&
       answered(".out .OUT .out.txt .OUT.TXT .ans .ANS .ans.txt .ANS.TXT .txt")) ||
      (RE2::FullMatch(name, kByExtension, &stem, &pairing.id) &&
       answered(".ou .out .OU .OUT", pairing.id)) ||
      (RE2::FullMatch(name, kInSubtask, &stem, &pairing.subtask, &pairing.id) &&
       answered(".out .ans .OUT .ANS")) ||
      (RE2::FullMatch(name, kLeading, &stem, &pairing.id) && answered(".out .ans .OUT .ANS"));
  return found ? std::optional(pairing) : std::nullopt;
}

// `stated` are subtasks without cases, whose settings go to the found ones of the same id.
std::vector<Node> find_subtasks(const fs::path& data, const std::vector<Node>& stated) {
  std::vector<std::string> files;
  for (const fs::path& file : list_files(data)) {
    const fs::path name = file.lexically_relative(data);
    if (!name.has_parent_path() || name.parent_path() == "input" || name.parent_path() == "output")
      files.push_back(name.string());
  }
  const std::set<std::string> names(files.begin(), files.end());
  const Position at{data.string()};
  std::map<double, Node> subtasks;
  for (const Node& subtask : stated) {
    if (number_in(subtask, "id") != 0) subtasks[number_in(subtask, "id")] = subtask;
  }
  std::map<double, Node> cases;
  std::set<std::string> unpaired = names;
  for (const std::string& name : files) {
    const std::optional<Pairing> pairing = pair_by_name(name, names);
    if (!pairing) continue;
    unpaired.erase(name);
    unpaired.erase(pairing->answer);
    const Node id = Node::scalar(pairing->subtask.empty() ? "1" : pairing->subtask, at);
    const auto [subtask, is_new] = subtasks.emplace(id.as_number(), Node::map(at));
    if (is_new) {
      subtask->second.set("id", id);
      subtask->second.set("type", Node::scalar(pairing->subtask.empty() ? "sum" : "min", at));
    }
    Node& found = cases.emplace(id.as_number(), Node{.kind = Node::Kind::kList})
                      .first->second.items.emplace_back(Node::map(at));
    found.set("id", Node::scalar(pairing->id, at));
    found.set("input", Node::scalar(name, at));
    found.set("output", Node::scalar(pairing->answer, at));
  }
  if (cases.empty()) throw UserError(at, "Hydro would find no tests here, such as 1.in and 1.out");
  for (const std::string& name : unpaired) {
    if (std::ranges::count(split_words(".in .out .ans"), extension_of(name)) == 0) continue;
    note(fmt::format("warning: Hydro pairs {} with no other file, so it is not a test",
                     (data / name).string()));
  }
  std::vector<Node> found;
  for (auto& [id, subtask] : subtasks) {
    if (cases.contains(id)) subtask.set("cases", cases[id]);
    found.push_back(std::move(subtask));
  }
  return found;
}

std::vector<Node> listed(const Node& map, const char* key) {
  const Node* list = value_of(map, key);
  std::vector<Node> items = list != nullptr ? list->as_list() : std::vector<Node>();
  if (std::ranges::all_of(items,
                          [](const Node& item) { return value_of(item, "id") != nullptr; })) {
    std::ranges::stable_sort(items, {}, [](const Node& item) { return number_in(item, "id"); });
  }
  return items;
}

// Parts with no score share what the others leave of `total`, in whole points, the larger last.
std::vector<double> scores_of(const std::vector<Node>& parts, double total) {
  std::vector<double> scores;
  double open = 0;
  for (const Node& part : parts) {
    total -= scores.emplace_back(number_in(part, "score"));
    open += scores.back() == 0 ? 1 : 0;
  }
  total = std::max(total, 0.0);
  for (double& score : scores) {
    if (score == 0) total -= score = std::floor(total / open--);
  }
  return scores;
}

// A number with one of these units, or with none.
double amount_of(const Node& node, const std::map<std::string, double>& units) {
  const std::string text = lower_case(node.as_text());
  const std::size_t end = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = parse_number(text.substr(0, end));
  const auto unit = units.find(std::string(trim(text.substr(end))));
  if (!number || *number <= 0 || *number > 1e9 || unit == units.end())
    node.fail("expected a limit such as 1s or 256m");
  return *number * unit->second;
}

// `layers` are a case and what lies around it.
Limits limits_of(const std::vector<const Node*>& layers) {
  Limits limits{.time = std::chrono::seconds(1), .memory = mebibytes(256)};
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    if (const Node* time = value_of(**layer, "time")) {
      limits.time = from_seconds(
          amount_of(*time, {{"", 1e-3}, {"s", 1}, {"ms", 1e-3}, {"m", 1e-3}, {"us", 1e-6}}));
    }
    if (const Node* memory = value_of(**layer, "memory")) {
      const double kib = amount_of(*memory, {{"", 1024},
                                             {"k", 1},
                                             {"kb", 1},
                                             {"m", 1024},
                                             {"mb", 1024},
                                             {"g", 1 << 20},
                                             {"gb", 1 << 20}});
      limits.memory = kibibytes(static_cast<std::uint64_t>(kib));
    }
  }
  return limits;
}

std::vector<Node> all_subtasks(const Node& config, const fs::path& data) {
  if (!listed(config, "cases").empty()) {
    Node only = Node::map(config.at);
    only.set("type", Node::scalar("sum"));
    only.set("cases", config.get("cases"));
    return {only};
  }
  const std::vector<Node> stated = listed(config, "subtasks");
  const bool has_cases = std::ranges::any_of(
      stated, [](const Node& subtask) { return !listed(subtask, "cases").empty(); });
  return has_cases ? stated : find_subtasks(data, stated);
}

Subtask read_subtask(const Node& node, std::size_t place, double points) {
  node.allow_keys({"id", "score", "type", "if", "time", "memory", "cases"});
  const double id =
      value_of(node, "id") != nullptr ? number_in(node, "id") : static_cast<double>(place + 1);
  Subtask subtask{.name = fmt::format("subtask{}", id), .at = node.at, .points = points};
  if (const Node* type = value_of(node, "type")) {
    const std::string& rule = type->as_choice({"min", "sum", "max"});
    subtask.aggregate = rule == "sum"   ? Aggregate::kSum
                        : rule == "max" ? Aggregate::kMax
                                        : Aggregate::kMin;
  }
  if (const Node* needs = value_of(node, "if")) {
    for (const Node& need : needs->as_list())
      subtask.needs.push_back(fmt::format("subtask{}", need.as_number()));
  }
  const std::vector<Node> cases = listed(node, "cases");
  subtask.worths = scores_of(cases, points);
  for (std::size_t i = 0; i < cases.size() && subtask.aggregate != Aggregate::kSum; ++i) {
    if (number_in(cases[i], "score") == 0) subtask.worths[i] = points;
  }
  return subtask;
}

}  // namespace

void read_cases(const Node& config, const fs::path& data, Cache& cache, Problem& problem) {
  const std::vector<Node> nodes = all_subtasks(config, data);
  const std::vector<double> points = scores_of(nodes, 100);
  std::vector<TestSource> tests;
  std::vector<Subtask> subtasks;
  for (const Node& node : nodes) {
    Subtask& subtask =
        subtasks.emplace_back(read_subtask(node, subtasks.size(), points[subtasks.size()]));
    for (const Node& own : listed(node, "cases")) {
      own.allow_keys({"id", "input", "output", "score", "time", "memory"});
      const Limits limits = limits_of({&own, &node, &config});
      if (!tests.empty() && limits.key() != problem.limits.key()) {
        own.fail("Hydro's limits that differ from test to test are not supported");
      }
      problem.limits = limits;
      const auto file = [&](const char* key) {
        const Node* name = value_of(own, key);
        const bool is_empty =
            name == nullptr || name->as_text().empty() || name->text == "/dev/null";
        if (is_empty) return stored_file("", cache);
        // Setters often keep the tests apart, and upload them together with the config.
        const bool is_apart = !fs::exists(data / name->text) && fs::is_directory(data / "data");
        return package_file(data, fs::path(is_apart ? "data" : "") / name->text, name->at);
      };
      TestSource test{.input = file("input"), .answer = file("output")};
      const bool is_numbered = is_digit(test.input.string().back());  // as a.in3 is
      test.name = (is_numbered ? test.input.filename() : test.input.stem()).string();
      test.settings.points = subtask.worths[subtask.tests.size()];
      subtask.tests.push_back(tests.size());
      tests.push_back(std::move(test));
    }
  }
  set_subtasks(std::move(tests), subtasks, problem);
}

}  // namespace gauntlet::hydro
