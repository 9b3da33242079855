// The tests are those in tests/, if it has been made, and else those that gen/data describes.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/host/host.h"
#include "core/load/tps/task.h"
#include "core/problem/package_files.h"
#include "core/problem/subtasks.h"
#include "core/run/preparing.h"

namespace gauntlet::tps {
namespace {

struct Listing {
  std::vector<TestSource> tests;
  std::map<std::string, std::set<std::size_t>> sets;  // by the name of a subtask or test set
  std::map<std::string, std::size_t> places;          // of ready tests, by name

  std::size_t ready_test(const fs::path& folder, const std::string& name, const Position& at) {
    const auto [place, is_new] = places.emplace(name, tests.size());
    if (!is_new) return place->second;
    const fs::path stem = fs::path("tests") / name;
    tests.push_back({.name = name, .input = package_file(folder, stem.string() + ".in", at)});
    if (fs::exists(folder / (stem.string() + ".out"))) {
      tests.back().answer = package_file(folder, stem.string() + ".out", at);
    }
    return place->second;
  }
};

// Calls `take` with the words of each line that is no comment.
template <typename Take>
void for_each_line(const fs::path& file, const fs::path& shown, const Take& take) {
  Position at{shown.string(), 0, 1};
  for (const std::string& line : split_lines(read_text(file))) {
    ++at.line;
    if (!trim(line).empty() && !trim(line).starts_with('#')) take(command_words(line, at), at);
  }
}

Listing read_mapping(const fs::path& folder) {
  Listing listing;
  const fs::path file = folder / "tests/mapping";
  for_each_line(file, file, [&](const std::vector<std::string>& words, const Position& at) {
    if (words.size() != 2) throw UserError(at, "expected a subtask and a test");
    listing.sets[words[0]].insert(listing.ready_test(folder, words[1], at));
  });
  return listing;
}

class DataReader {
 public:
  DataReader(const Problem& problem, Host& host)
      : problem_(problem),
        host_(host),
        header_(frame("input.header")),
        footer_(frame("input.footer")) {}

  Listing read() {
    const fs::path file = problem_.folder / "gen/data";
    const fs::path script = problem_.folder / "gen/data.py";
    const auto take = [&](const std::vector<std::string>& words, const Position& at) {
      words[0].starts_with('@') ? command(words, at) : add_test(words, at);
    };
    if (fs::exists(file)) {
      for_each_line(file, file, take);
    } else if (fs::exists(script)) {
      const fs::path printed = prepare({{{jury_program(script)}, {script.string()}}}, host_)[0];
      for_each_line(printed / kPreparedOutput, "the output of " + script.string(), take);
    } else {
      throw UserError(Position{(problem_.folder / "problem.json").string()},
                      "this TPS task has neither tests/mapping nor gen/data");
    }
    return std::move(listing_);
  }

 private:
  std::string frame(const char* name) const {
    const fs::path file = fs::path("gen") / name;
    return fs::exists(problem_.folder / file) ? read_text(package_file(problem_.folder, file, {}))
                                              : "";
  }

  void command(const std::vector<std::string>& words, const Position& at) {
    if ((words[0] == "@subtask" || words[0] == "@testset") && words.size() > 1) {
      listing_.sets[set_ = words[1]];
      prefix_ = words[0] == "@subtask" ? std::to_string(subtasks_++) : set_;
      own_tests_ = 0;
      return;
    }
    if (words[0] != "@include")
      throw UserError(at, "expected @subtask, @testset or @include, and a name");
    for (auto name = words.begin() + 1; name != words.end(); ++name) {
      if (!listing_.sets.contains(*name))
        throw UserError(at, fmt::format("'{}' is no earlier test set", *name));
      const std::set<std::size_t> tests = listing_.sets[*name];
      listing_.sets[set_].insert(tests.begin(), tests.end());
    }
  }

  void add_test(const std::vector<std::string>& words, const Position& at) {
    if (set_.empty()) throw UserError(at, "this test comes before any @subtask or @testset");
    listing_.sets[set_].insert(listing_.tests.size());
    TestSource& test = listing_.tests.emplace_back();
    test.name = problem_.output_only ? fmt::format("{:02}", listing_.tests.size())
                                     : fmt::format("{}-{:02}", prefix_, ++own_tests_);
    if (words[0] != "manual" && words[0] != "copy") {
      test.generator = generator(words, at);
      test.header = header_;
      test.footer = footer_;
      return;
    }
    if (words.size() != 2) throw UserError(at, "expected one file");
    test.input = package_file(problem_.folder,
                              fs::path(words[0] == "manual" ? "gen/manual" : "gen") / words[1], at);
    if (header_.empty() && footer_.empty()) return;
    test.input =
        stored_file(header_ + with_plain_lines(read_file(test.input)) + footer_, host_.cache);
  }

  Invocation generator(const std::vector<std::string>& words, const Position& at) {
    const fs::path folder = problem_.folder / "gen";
    for (const char* extension : {".sh", ".py", ".cpp", ".java", ".pas", ""}) {
      if (generators_.contains(words[0]) || !fs::is_regular_file(folder / (words[0] + extension)))
        continue;
      generators_[words[0]] =
          jury_program(package_file(problem_.folder, "gen/" + words[0] + extension, at));
    }
    if (!generators_.contains(words[0]))
      throw UserError(at, fmt::format("there is no generator '{}' in gen/", words[0]));
    Invocation call{generators_[words[0]], {words.begin() + 1, words.end()}};
    add_argument_files(problem_.folder, "gen", at, call);
    return call;
  }

  const Problem& problem_;
  Host& host_;
  const std::string header_;
  const std::string footer_;
  Listing listing_;
  std::map<std::string, Source> generators_;
  std::string set_;
  std::string prefix_;
  int subtasks_ = 0;
  int own_tests_ = 0;
};

// Each different command is a validator of its own, which checks the tests that name it.
void add_validators(const Node* commands, const Subtask& subtask, Listing& listing,
                    Problem& problem) {
  for (const Node& node : commands != nullptr ? commands->as_list() : std::vector<Node>()) {
    const std::string command = replace_all(node.as_text(), "{subtask}", subtask.name);
    const std::vector<std::string> words = command_words(command, node.at);
    if (words.empty()) continue;
    for (const std::size_t test : subtask.tests)
      listing.tests[test].settings.validator_arguments[command];
    if (std::ranges::count(problem.validators, command, &Validator::name) > 0) continue;
    const Source source =
        jury_program(package_file(problem.folder, "validator/" + words[0], node.at));
    problem.validators.push_back({.name = command,
                                  .invocation = {source, {words.begin() + 1, words.end()}},
                                  .protocol = Validator::Protocol::kTestlib,
                                  .only_if_named = true});
  }
}

Subtask subtask_of(const std::string& name, const Node& node, const std::set<std::size_t>& tests) {
  const double points = node.get("score").as_number();
  return {.name = name,
          .at = node.at,
          .points = points,
          .tests = {tests.begin(), tests.end()},
          .is_public = points == 0 && name.starts_with("sample")};
}

}  // namespace

void read_tests(Problem& problem, Host& host) {
  const Node root = load_json(problem.folder / "subtasks.json");
  Listing listing = fs::exists(problem.folder / "tests/mapping") ? read_mapping(problem.folder)
                                                                 : DataReader(problem, host).read();
  std::vector<Node> nodes = root.get("subtasks").entries();
  std::ranges::stable_sort(nodes, {},
                           [](const Node& node) { return node.get("index").as_count(); });
  std::vector<Subtask> subtasks;
  for (const Node& node : nodes) {
    const Subtask& subtask =
        subtasks.emplace_back(subtask_of(node.key, node, listing.sets[node.key]));
    for (const Node* commands :
         {value_of(root, "global_validators"), value_of(root, "subtask_sensitive_validators"),
          value_of(node, "validators")}) {
      add_validators(commands, subtask, listing, problem);
    }
  }
  set_subtasks(std::move(listing.tests), subtasks, problem);
}

void read_exported_tests(Problem& problem) {
  const fs::path folder = problem.folder / "subtasks";
  Listing listing;
  std::vector<Subtask> subtasks;
  for (const fs::path& file :
       fs::is_directory(folder) ? list_folder(folder) : std::vector<fs::path>()) {
    if (extension_of(file) != ".json") continue;
    const Node node = load_json(file);
    std::set<std::size_t> tests;
    for (const Node& name : node.get("testcases").as_list()) {
      tests.insert(listing.ready_test(problem.folder, name.as_text(), name.at));
    }
    const std::string stem = file.stem().string();  // "02-small"
    subtasks.push_back(subtask_of(stem.substr(stem.find('-') + 1), node, tests));
  }
  if (subtasks.empty())
    throw UserError(Position{folder.string()}, "this TPS export lists no subtasks");
  set_subtasks(std::move(listing.tests), subtasks, problem);
}

}  // namespace gauntlet::tps
