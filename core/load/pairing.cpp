#include "core/load/pairing.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "core/base/entries.h"
#include "core/base/files.h"
#include "core/base/terminal.h"
#include "core/base/text.h"
#include "core/suite/suite_lock.h"

namespace gauntlet {
namespace {

enum class Role { kNone, kInput, kAnswer };

Role role_of(std::string_view word) {
  for (const std::string_view input : {"in", "inp", "input", "inputs"}) {
    if (word == input) return Role::kInput;
  }
  for (const std::string_view answer :
       {"ans", "answer", "answers", "out", "output", "outputs", "expected"}) {
    if (word == answer) return Role::kAnswer;
  }
  return Role::kNone;
}

// Takes the words that name a role out of `name`, and returns the last one's role.
Role strip_roles(std::string& name) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";
  const std::string lower = lower_case(name);
  Role role = Role::kNone;
  std::string rest;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t length =
        std::max<std::size_t>(1, std::min(lower.find_first_not_of(kLetters, at), name.size()) - at);
    const Role found = role_of(std::string_view(lower).substr(at, length));
    if (found == Role::kNone) {
      rest.append(name, at, length);
    } else {
      role = found;
    }
    at += length;
  }
  name = rest;
  return role;
}

struct DataFile {
  fs::path path;
  Role role = Role::kNone;
  std::string name;       // what the test is called, if this is its input
  std::string loose_key;  // the name without role words, which pairs input1.txt with output1.txt
};

DataFile classify(const fs::path& path, const std::string& relative) {
  std::vector<std::string> folders = split(relative, '/');
  folders.pop_back();
  Role folder_role = Role::kNone;
  std::string prefix;
  for (const std::string& folder : folders) {
    const Role role = role_of(lower_case(folder));
    if (role == Role::kNone) {
      prefix += folder + "/";
    } else {
      folder_role = role;
    }
  }

  const std::string extension = extension_of(path).erase(0, 1);
  Role role = extension == "a" || extension == "sol" ? Role::kAnswer : role_of(extension);
  const bool is_text = extension == "txt" || extension == "dat";
  const std::string stem =
      (role != Role::kNone || is_text ? path.stem() : path.filename()).string();
  std::string loose = stem;
  const Role name_role = strip_roles(loose);
  if (role == Role::kNone && (is_text || extension.empty() || is_number(extension))) {
    const std::string letter = lower_case(path.stem().string());
    role = name_role != Role::kNone ? name_role : folder_role;
    if (is_number(extension) && (letter == "i" || letter == "o")) {
      role = letter == "i" ? Role::kInput : Role::kAnswer;
      loose = extension;
    } else if (role == Role::kNone && extension.empty() && is_number(stem)) {
      role = Role::kInput;
    }
  }
  return {path, role, prefix + stem, prefix + loose};
}

// Follows links to folders, since a test that is passed over can make a wrong program pass.
void add_data_files(const fs::path& folder, const std::string& prefix, std::set<fs::path> above,
                    std::vector<DataFile>& files) {
  if (!above.insert(fs::canonical(folder)).second) return;
  for (const auto& [child, kind, is_link] : list_entries(folder)) {
    const std::string relative = prefix + child.filename().string();
    if (kind != FolderEntry::Kind::kFolder) {
      files.push_back(classify(child, relative));
      if (files.back().role != Role::kNone && kind != FolderEntry::Kind::kFile) {
        throw UserError(Position{child.string()}, "this is a broken link or not an ordinary file");
      }
    } else if (fs::exists(child / kSuiteLockFile)) {
      note(fmt::format("{} is a suite that Gauntlet wrote, so it is not read for tests",
                       child.string()));
    } else {
      add_data_files(child, relative + "/", above, files);
    }
  }
}

bool is_sample_group(const std::string& name) {
  const std::string word = lower_case(name.substr(0, name.find_last_not_of("0123456789") + 1));
  return word == "sample" || word == "samples";
}

[[noreturn]] void refuse_both(const DataFile& first, const DataFile& second,
                              const std::string& what) {
  throw UserError(fmt::format("{} and {} could both be {}; remove or rename one",
                              first.path.string(), second.path.string(), what));
}

}  // namespace

std::vector<TestSource> pair_tests(const fs::path& folder) {
  std::vector<DataFile> files;
  add_data_files(folder, "", {}, files);
  using Files = std::vector<const DataFile*>;
  std::unordered_map<std::string_view, Files> answers;  // by loose key
  std::unordered_set<std::string_view> lone_answers;    // by name
  for (const DataFile& file : files) {
    if (file.role != Role::kAnswer) continue;
    answers[file.loose_key].push_back(&file);
    lone_answers.insert(file.name);
  }
  for (const DataFile& file : files) {
    if (file.role == Role::kInput) lone_answers.erase(file.name);
  }
  Files inputs;
  for (const DataFile& file : files) {
    // 2.txt is the input if 2.ans has no other.
    const bool completes = file.role == Role::kNone && extension_of(file.path) == ".txt" &&
                           lone_answers.contains(file.name);
    if (file.role == Role::kInput || completes) inputs.push_back(&file);
  }
  std::ranges::stable_sort(inputs, natural_less, &DataFile::name);

  std::vector<TestSource> tests;
  tests.reserve(inputs.size());
  std::unordered_map<const DataFile*, const DataFile*> owners;  // of each answer
  for (const DataFile* input : inputs) {
    if (!tests.empty() && tests.back().name == input->name) {
      refuse_both(*inputs[tests.size() - 1], *input, "the input of test " + input->name);
    }
    Files fitting = answers[input->loose_key];
    if (std::ranges::count(fitting, input->name, &DataFile::name) > 0) {
      std::erase_if(fitting, [&](const DataFile* answer) { return answer->name != input->name; });
    }
    for (const DataFile* answer : fitting) {
      const auto [owner, is_first] = owners.emplace(answer, input);
      if (!is_first) refuse_both(*owner->second, *input, "the input for " + answer->path.string());
      if (answer != fitting[0] && hash_file(answer->path) != hash_file(fitting[0]->path)) {
        refuse_both(*fitting[0], *answer, "the answer for " + input->path.string());
      }
    }
    tests.push_back({.name = input->name,
                     .input = input->path,
                     .answer = fitting.empty() ? fs::path() : fitting[0]->path});
  }
  for (const DataFile& file : files) {
    if (file.role == Role::kAnswer && !owners.contains(&file) && file.path.filename() != "a.out") {
      note(fmt::format("warning: {} has no input, so it is not a test", file.path.string()));
    }
  }
  return tests;
}

bool is_test_file(const fs::path& relative) {
  return classify(relative, relative.string()).role != Role::kNone;
}

bool is_half_of_a_test(const fs::path& file) {
  const fs::path own_folder = fs::absolute(file).lexically_normal().parent_path();
  const auto has_role = [](const fs::path& folder) {
    return role_of(lower_case(folder.filename().string())) != Role::kNone &&
           fs::is_directory(folder);
  };
  const auto classified = [&](const fs::path& folder, const fs::path& name) {
    return classify(name, (has_role(folder) ? folder.filename() / name : name).string());
  };
  const DataFile own = classified(own_folder, file.filename());
  if (own.role == Role::kNone) return false;
  std::vector<fs::path> folders = {own_folder};
  if (has_role(own_folder))
    std::ranges::copy_if(list_folder(own_folder.parent_path()), std::back_inserter(folders),
                         has_role);
  for (const fs::path& folder : folders) {
    for (const fs::path& path : list_folder(folder)) {
      const DataFile other = classified(folder, path.filename());
      if (other.role == Role::kNone || other.role == own.role || other.loose_key != own.loose_key)
        continue;
      if (path.filename() != "a.out" || read_file(path, 4) != "\177ELF") return true;
    }
  }
  return false;
}

Problem load_plain_folder(const fs::path& folder) {
  Problem problem{.name = fs::canonical(folder).filename().string()};
  std::map<std::string, std::size_t> indices;
  for (TestSource& test : pair_tests(folder)) {
    const fs::path name = test.name;
    const std::string group = name.parent_path().string();
    const auto [index, is_new] = indices.emplace(group, problem.groups.size());
    if (is_new) {
      problem.groups.push_back(
          {.name = group, .at = {folder.string()}, .is_public = is_sample_group(group)});
    }
    test.name = name.filename().string();
    problem.groups[index->second].tests.push_back(std::move(test));
  }
  if (problem.groups.empty()) {
    throw UserError(Position{folder.string()},
                    "this folder is not a package and holds no tests, such as 1.in and 1.ans");
  }
  return problem;
}

}  // namespace gauntlet
