#include <algorithm>
#include <iomanip>
#include <sstream>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/polygon/descriptor.h"

namespace gauntlet::polygon {
namespace {

constexpr std::uint64_t kMostMilliseconds = 1'000'000'000;

// The first is the main one. Pretests are run too, as a solution must pass them as well.
std::vector<pugi::xml_node> all_testsets(const Descriptor& descriptor) {
  const auto children = descriptor.root().child("judging").children("testset");
  std::vector<pugi::xml_node> testsets(children.begin(), children.end());
  if (testsets.empty()) descriptor.fail(descriptor.root(), "there is no test set");
  std::stable_partition(testsets.begin(), testsets.end(), [](pugi::xml_node testset) {
    return std::string_view(testset.attribute("name").value()) == "tests";
  });
  testsets.erase(
      std::remove_if(testsets.begin() + 1, testsets.end(),
                     [](pugi::xml_node testset) { return !testset.child("tests").child("test"); }),
      testsets.end());
  return testsets;
}

// A path pattern holds one number, as %d or %02d.
std::string filled(const Node& pattern, std::size_t number) {
  const std::size_t start = pattern.text.find('%');
  const std::size_t end = pattern.text.find_first_not_of("0123456789", start + 1);
  if (start == std::string::npos || end == std::string::npos || pattern.text[end] != 'd' ||
      end > start + 3) {
    pattern.fail("expected a pattern such as tests/%02d");
  }
  const int width = std::stoi("0" + pattern.text.substr(start + 1, end - start - 1));
  return fmt::format("{}{}{}", pattern.text.substr(0, start),
                     width > 0 ? fmt::format("{:0{}}", number, width) : std::to_string(number),
                     pattern.text.substr(end + 1));
}

Invocation read_generator(const Descriptor& descriptor, pugi::xml_node test) {
  std::istringstream command(test.attribute("cmd").value());
  std::vector<std::string> words;
  for (std::string word; command >> std::quoted(word);) words.push_back(word);
  for (const pugi::xml_node executable :
       descriptor.root().child("files").child("executables").children("executable")) {
    const fs::path file = executable.child("source").attribute("path").value();
    if (!words.empty() && (file.stem() == words[0] || file.filename() == words[0])) {
      return {descriptor.jury_source(executable), {words.begin() + 1, words.end()}};
    }
  }
  descriptor.fail(test, fmt::format("the package has no generator for '{}'", command.str()));
}

Group& group_named(const std::string& name, const Position& at, Problem& problem) {
  for (Group& group : problem.groups) {
    if (group.name == name) return group;
  }
  if (name.starts_with('.') || name.find('/') != std::string::npos) {
    throw UserError(at, fmt::format("'{}' cannot be the name of a group", name));
  }
  return problem.groups.emplace_back(Group{.name = name, .at = at, .is_public = true});
}

// The tests of any set but the main one are a single group, without points.
void read_tests(const Descriptor& descriptor, pugi::xml_node testset, bool is_main,
                Problem& problem) {
  const Node inputs = descriptor.text(testset, "input-path-pattern");
  const Node answers = descriptor.text(testset, "answer-path-pattern");
  const std::string checker =
      problem.checker.programs.empty() ? "" : read_file(problem.checker.programs[0].source.path);
  const bool checker_asks = checker.find("checker.group()") != std::string::npos ||
                            checker.find("checker.testset()") != std::string::npos;
  std::size_t number = 0;
  bool only_samples = true;
  for (const pugi::xml_node element : testset.child("tests").children("test")) {
    TestSource test{.name = fmt::format("{:02}", ++number),
                    .input = descriptor.path(element, filled(inputs, number)),
                    .answer = descriptor.path(element, filled(answers, number))};
    if (!fs::exists(test.answer)) test.answer.clear();
    if (!fs::exists(test.input)) {
      if (!element.attribute("cmd"))
        descriptor.fail(element, "there is no file " + test.input.string());
      test.input.clear();
      test.generator = read_generator(descriptor, element);
      test.generated_file = element.attribute("from-file").value();
    }
    if (const auto points = descriptor.attribute(element, "points")) {
      test.settings.points = points->as_number();
      if (!is_main && test.settings.points != 0 &&
          std::string_view(testset.attribute("name").value()) != "pretests") {
        points->fail(fmt::format("points in the further test set '{}' are not supported",
                                 testset.attribute("name").value()));
      }
      if (!is_main) test.settings.points = 0;
    }
    std::string name = element.attribute("group").value();
    std::vector<std::string>& arguments = test.settings.validator_arguments[""];
    arguments = {"--testset", testset.attribute("name").value()};
    if (!name.empty()) arguments.insert(arguments.end(), {"--group", name});
    // Old versions of testlib refuse these arguments in a checker.
    if (checker_asks) test.settings.checker_arguments = arguments;

    const bool sample = element.attribute("sample").as_bool();
    only_samples &= sample;
    if (name.empty()) name = only_samples ? "sample" : "tests";
    if (!is_main) name = fmt::format("set-{}", testset.attribute("name").value());
    Group& group = group_named(name, descriptor.position(element), problem);
    group.is_public &= sample;
    group.tests.push_back(std::move(test));
  }
  const Node count = descriptor.text(testset, "test-count");
  if (number == 0) count.fail("the package has no tests");
  if (count.as_count() != number) count.fail(fmt::format("{} are listed", counted(number, "test")));
}

ScoreNode read_group(const Descriptor& descriptor, pugi::xml_node element, const Group& group,
                     const Problem& problem) {
  ScoreNode node{.name = group.name, .worth = 0};
  // A group's own points count where its tests have none.
  const std::optional<Node> points = descriptor.attribute(element, "points");
  const bool shared =
      points && std::all_of(group.tests.begin(), group.tests.end(), [](const TestSource& test) {
        return test.settings.points.value_or(0) == 0;
      });
  for (const TestSource& test : group.tests) {
    node.parts.push_back(
        {.name = group.test_name(test.name),
         .is_test = true,
         .worth = shared ? points->as_number() / static_cast<double>(group.tests.size())
                         : test.settings.points.value_or(0),
         .reported = ScoreNode::Reported::kTrusted});
    *node.worth += *node.parts.back().worth;
  }
  const std::optional<Node> policy = descriptor.attribute(element, "points-policy");
  if (policy && policy->as_choice({"each-test", "complete-group"}) == "complete-group") {
    node.aggregate = Aggregate::kAll;
  }
  for (const pugi::xml_node dependency : element.child("dependencies").children("dependency")) {
    const std::string name = dependency.attribute("group").value();
    if (std::none_of(problem.groups.data(), &group,
                     [&](const Group& earlier) { return earlier.name == name; })) {
      descriptor.fail(dependency, fmt::format("depending on '{}', whose tests do not come earlier, "
                                              "is not supported",
                                              name));
    }
    node.needs.push_back(name);
  }
  return node;
}

// A test with no points of its own can still decide its group's, so a checker's 0 does not pass it.
void set_full_marks(const ScoreNode& root, std::vector<Group>& groups) {
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const ScoreNode& node = root.parts[i];
    for (std::size_t k = 0; k < node.parts.size(); ++k) {
      const bool for_group = node.aggregate == Aggregate::kAll && node.parts[k].worth == 0;
      groups[i].tests[k].settings.points = (for_group ? node : node.parts[k]).worth;
    }
  }
}

void read_points(const Descriptor& descriptor, pugi::xml_node testset, Problem& problem) {
  ScoreNode root{.name = "/", .worth = 0};
  for (const Group& group : problem.groups) {
    const pugi::xml_node element =
        testset.child("groups").find_child_by_attribute("group", "name", group.name.c_str());
    root.parts.push_back(read_group(descriptor, element, group, problem));
    *root.worth += *root.parts.back().worth;
  }
  const bool has_points = testset.child("tests").find_child(
      [](pugi::xml_node test) { return static_cast<bool>(test.attribute("points")); });
  problem.scoring.percentage = !has_points && root.worth == 0;
  if (problem.scoring.percentage) return;
  if (root.worth == 0) root.worth.reset();  // every point comes from the checker
  set_full_marks(root, problem.groups);
  problem.scoring.tree = std::move(root);
}

}  // namespace

void read_testset(const Descriptor& descriptor, Problem& problem) {
  const std::vector<pugi::xml_node> testsets = all_testsets(descriptor);
  const pugi::xml_node testset = testsets[0];
  const Node time = descriptor.text(testset, "time-limit");
  const Node memory = descriptor.text(testset, "memory-limit");
  if (time.as_count() == 0 || time.as_count() > kMostMilliseconds)
    time.fail("this is no usable limit");
  if (memory.as_count() == 0) memory.fail("this is no usable limit");
  problem.limits.time = std::chrono::milliseconds(time.as_count());
  problem.limits.memory = {memory.as_count()};
  problem.limits.output = mebibytes(256);
  for (const pugi::xml_node each : testsets) {
    for (const Node* limit : {&time, &memory}) {
      if (descriptor.text(each, limit->key.c_str()).text == limit->text) continue;
      descriptor.fail(each, fmt::format("the test set '{}' has its own {}, which is not supported",
                                        each.attribute("name").value(), limit->key));
    }
    read_tests(descriptor, each, each == testset, problem);
  }
  read_points(descriptor, testset, problem);
}

}  // namespace gauntlet::polygon
