// gen/GEN, and task-maker's gen/cases.gen, which takes its place. Each line is a test or a command.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/load/cms/task.h"
#include "core/problem/package_files.h"

namespace gauntlet::cms {
namespace {

using Words = std::vector<std::string>;

constexpr const char* kValidatedFile = "tm_validation_file";

Words after(const Words& words, std::ptrdiff_t count) {
  return {words.begin() + count, words.end()};
}

class ListingReader {
 public:
  ListingReader(const Task& task, Problem& problem) : task_(task), problem_(problem) {}

  Listing read_gen() {
    if (const auto source = task_.program({"gen/generator", "gen/generatore"})) {
      generators_["default"] = {*source};
    }
    if (const auto source = task_.program({"gen/validator", "gen/valida"})) {
      add_validator("default", {*source, {"$INPUT", "$ST_FROM_1"}});
    }
    return read(task_.folder / "gen/GEN", &ListingReader::read_gen_line);
  }

  Listing read_cases() {
    return read(task_.folder / "gen/cases.gen", &ListingReader::read_cases_line);
  }

 private:
  Listing read(const fs::path& file, void (ListingReader::*read_line)(const std::string&)) {
    at_ = {file.string(), 0, 1};
    for (const std::string& line : split_lines(read_text(file))) {
      ++at_.line;
      (this->*read_line)(line);
    }
    include_dependencies();
    return std::move(listing_);
  }

  void read_gen_line(const std::string& line) {
    const std::vector<std::string> parts = split(line + "#", '#');
    if (const Words words = split_words(parts[0]); !words.empty())
      return generate(generator_, words);
    const std::string_view comment = trim(parts[1]);
    const std::string_view command = comment.substr(0, comment.find(':') + 1);
    const std::string rest(trim(comment.substr(command.size())));
    if (command == "ST:") open_subtask(rest);
    if (command == "STNAME:") subtask().name = rest;
    if (command == "STDEP:") depend_on(split_words(rest));
    if (command == "COPY:") copy(rest);
  }

  void read_cases_line(const std::string& whole) {
    const std::string line(trim(whole.substr(0, whole.find('#'))));
    if (line.empty()) return;
    if (line[0] != ':') return generate(generator_, command_words(line, at_));
    const Words words = command_words(line.substr(1), at_);
    const std::string command = words.size() > 1 ? words[0] : "";
    if (command == "GEN" || command == "VAL") return define(command == "GEN", after(words, 1));
    if (command == "STDEP") return depend_on(after(words, 1));
    if (command == "COPY") return copy(join(after(words, 1), " "));
    if (command == "RUN") return generate(words[1], after(words, 2));
    if (command == "SUBTASK") {
      open_subtask(words[1]);
      if (words.size() > 2) subtask().name = join(after(words, 2), "");
    } else if (command != "CONSTRAINT" && trim(line.substr(1)) != "STDEP") {
      throw UserError(
          at_, "expected GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY or RUN, with its operands");
    }
  }

  // NAME, or NAME PATH ARGUMENT...
  void define(bool is_generator, const Words& words) {
    if (words.size() == 1) {
      (is_generator ? generator_ : validator_) = words[0];
      return;
    }
    Invocation call{task_.program_at(package_file(task_.folder, words[1], at_)), after(words, 2)};
    if (is_generator) {
      generators_[words[0]] = std::move(call);
      return;
    }
    if (call.arguments.empty()) call.arguments = {"$INPUT", "$ST_NUM"};
    add_validator(words[0], std::move(call));
  }

  void add_validator(const std::string& name, Invocation call) {
    const std::string file = call.source.path.filename().string();
    if (file_mentions(call.source.path, {"TM_SUBTASK", "TM_TESTCASE"})) {
      problem_.rules.notes.push_back(file + " is not run: it reads task-maker's environment");
      return;
    }
    const std::string title = name == "default" ? file : fmt::format("{} ({})", file, name);
    validators_[name] = {title, std::move(call.arguments)};
    problem_.validators.push_back(
        {title, {call.source}, Validator::Protocol::kTestlib, kValidatedFile, true});
  }

  void open_subtask(const std::string& points) {
    if (!listing_.has_subtasks && !listing_.tests.empty()) {
      throw UserError(at_, "the tests before this first subtask belong to none");
    }
    listing_.has_subtasks = true;
    listing_.subtasks.push_back({.name = fmt::format("subtask{}", listing_.subtasks.size() + 1),
                                 .at = at_,
                                 .points = Node::scalar(points, at_).as_number()});
    listing_.subtasks.back().is_public = listing_.subtasks.back().points == 0;
    generator_ = validator_ = "default";
  }

  Subtask& subtask() {
    if (listing_.subtasks.empty()) listing_.subtasks.push_back({.name = "tests", .at = at_});
    return listing_.subtasks.back();
  }

  void depend_on(const Words& names) {
    subtask();
    for (const std::string& name : names)
      dependencies_.emplace_back(listing_.subtasks.size() - 1, name);
  }

  void copy(const std::string& path) {
    // Where input/ is complete, this file is not needed.
    const bool exists = fs::exists(task_.folder / path);
    subtask().is_public &= path.starts_with("testo/") || path.starts_with("statement/");
    add({.input = exists ? package_file(task_.folder, path, at_) : task_.folder / path}, {});
  }

  void generate(const std::string& name, const Words& arguments) {
    subtask().is_public = false;
    const auto generator = generators_.find(name);
    if (generator == generators_.end()) return add({}, {});
    std::map<std::string, std::string> variables;
    const Words& parameters = generator->second.arguments;
    for (std::size_t i = 0; i < std::min(parameters.size(), arguments.size()); ++i) {
      variables["$" + parameters[i]] = arguments[i];
    }
    Invocation call{generator->second.source, arguments};
    add_argument_files(task_.folder, {}, at_, call);
    add({.generator = std::move(call)}, std::move(variables));
  }

  void add(TestSource test, std::map<std::string, std::string> variables) {
    subtask().tests.push_back(listing_.tests.size());
    variables.insert({{"$INPUT", kValidatedFile},
                      {"$ST_NAME", subtask().name},
                      {"$ST_NUM", std::to_string(listing_.subtasks.size() - 1)},
                      {"$ST_FROM_1", std::to_string(listing_.subtasks.size())}});
    if (const auto validator = validators_.find(validator_); validator != validators_.end()) {
      Words& arguments = test.settings.validator_arguments[validator->second.first];
      for (const std::string& word : validator->second.second) {
        arguments.push_back(variables.contains(word) ? variables[word] : word);
      }
    }
    listing_.tests.push_back(std::move(test));
  }

  // A subtask has the tests of those that it depends on, and so on.
  void include_dependencies() {
    std::vector<Subtask>& subtasks = listing_.subtasks;
    for (std::size_t round = 0; round < subtasks.size(); ++round) {
      for (const auto& [index, name] : dependencies_) {
        std::set<std::size_t> tests(subtasks[index].tests.begin(), subtasks[index].tests.end());
        bool known = false;
        for (const Subtask& other : subtasks) {
          if (name != "*" && name != other.name) continue;
          known = true;
          tests.insert(other.tests.begin(), other.tests.end());
        }
        if (!known)
          throw UserError(subtasks[index].at,
                          fmt::format("there is no subtask '{}' to depend on", name));
        subtasks[index].tests.assign(tests.begin(), tests.end());
        subtasks[index].is_public = false;
      }
    }
  }

  const Task& task_;
  Problem& problem_;
  Listing listing_;
  Position at_;
  std::map<std::string, Invocation> generators_;  // with the names of their parameters
  std::map<std::string, std::pair<std::string, Words>> validators_;  // title and arguments
  std::string generator_ = "default";
  std::string validator_ = "default";
  std::vector<std::pair<std::size_t, std::string>> dependencies_;
};

}  // namespace

Listing read_listing(const Task& task, Problem& problem) {
  ListingReader reader(task, problem);
  if (fs::exists(task.folder / "gen/cases.gen")) return reader.read_cases();
  return fs::exists(task.folder / "gen/GEN") ? reader.read_gen() : Listing();
}

}  // namespace gauntlet::cms
