#include "judge/intake/program.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/text.h"
#include "judge/intake/course_names.h"

namespace gauntlet::judge {
namespace {

using Files = std::vector<HandedFile>;

constexpr Bytes kLargestProgram = mebibytes(128);
constexpr std::size_t kMostNamed = 8;

std::string listed(const Files& files) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(files.size(), kMostNamed); ++i) {
    names.push_back(files[i].name.filename().string());
  }
  if (files.size() > kMostNamed) names.emplace_back("...");
  return join(names, ", ");
}

void drop_replaced_uploads(Files& files, std::vector<std::string>& notes) {
  const auto name_of = [](const HandedFile& file) {
    return file.own_name.empty() ? without_copy_marks(file.upload->name) : file.own_name;
  };
  std::map<std::string, const Upload*> latest;
  for (const HandedFile& file : files) {
    const Upload*& known = latest[name_of(file)];
    if (known == nullptr || natural_less(known->version, file.upload->version)) known = file.upload;
  }
  std::set<std::string> replaced;
  std::erase_if(files, [&](const HandedFile& file) {
    const Upload& last = *latest[name_of(file)];
    if (file.upload->version == last.version) return false;
    replaced.insert(fmt::format("{} replaces {}", last.name, file.upload->name));
    return true;
  });
  notes.insert(notes.end(), replaced.begin(), replaced.end());
}

// An archive beside the sources that it also holds is a copy of them.
void drop_packed_copies(Files& files, const Files& code, std::vector<std::string>& notes) {
  const int outermost = std::ranges::min(code, {}, &HandedFile::archives).archives;
  std::set<fs::path> loose;
  for (const HandedFile& file : code) {
    if (file.archives == outermost) loose.insert(plain_name(file).filename());
  }
  const auto copy = std::ranges::find_if(code, [&](const HandedFile& file) {
    return file.archives > outermost && loose.contains(file.name.filename());
  });
  if (copy == code.end()) return;
  notes.push_back(
      fmt::format("{} is also in an archive, which was set aside", copy->name.filename().string()));
  std::erase_if(files, [&](const HandedFile& file) { return file.archives > outermost; });
}

fs::path common_folder(const Files& files) {
  fs::path folder = plain_name(files.front()).parent_path();
  for (const HandedFile& file : files) {
    const std::string name = plain_name(file).string();
    while (!folder.empty() && !name.starts_with(folder.string() + "/"))
      folder = folder.parent_path();
  }
  return folder;
}

// Names in a download come from students, who may have tried "..".
fs::path below(const fs::path& root, const HandedFile& file) {
  fs::path name;
  for (const std::string& part : split(plain_name(file).string().substr(root.size()), '/')) {
    if (!part.empty()) name /= part == "." || part == ".." ? "_" : part;
  }
  return name.empty() ? file.path.filename() : name;
}

// Two uploads can unpack to the same names.
bool is_free(const fs::path& stage, const fs::path& name) {
  fs::path place = stage;
  for (const fs::path& part : name.parent_path()) {
    if (fs::is_regular_file(place /= part)) return false;
  }
  return !fs::exists(stage / name);
}

void copy_program(const Files& files, const HandedFile* entry, const fs::path& stage,
                  Choice& choice) {
  const fs::path root = common_folder(files);
  Source& source = choice.submission.source;
  for (const HandedFile& file : files) {
    const fs::path name = below(root, file);
    if (!is_free(stage, name)) {
      choice.notes.push_back(name.string() + " was handed in twice; the first counts");
      continue;
    }
    fs::create_directories((stage / name).parent_path());
    // fs::copy_file would wait for the disk, which takes seconds for a class.
    write_all(open_for_writing(stage / name), read_file(file.path), stage / name);
    choice.files.push_back(name.string());
  }
  source.path = choice.files.size() == 1 ? stage / choice.files[0] : stage;
  if (files.size() == 1) choice.submission.file_name = files[0].name.filename().string();
  if (entry != nullptr) source.entry = below(root, *entry).string();
}

Choice refused(Choice choice, Verdict verdict, std::string reason) {
  choice.submission.unrunnable = verdict;
  choice.submission.reason = std::move(reason);
  return choice;
}

Choice without_program(Choice choice, const Files& files, const Files& chosen, const Match& match) {
  std::vector<std::string> faults;
  for (const HandedFile& file : files) {
    if (!file.fault.empty() && faults.size() < kMostNamed) faults.push_back(file.fault);
  }
  if (!faults.empty()) return refused(std::move(choice), Verdict::kCE, join(faults, "\n"));
  if (files.empty())
    return refused(std::move(choice), Verdict::kCE,
                   std::string(kNothingToRun) + "the submission is empty");
  if (chosen.empty() && !match.patterns.empty()) {
    return refused(std::move(choice), Verdict::kSkip,
                   fmt::format("no program matches {}; there is only {}",
                               join(match.patterns, " or "), listed(files)));
  }
  return refused(std::move(choice), Verdict::kCE,
                 std::string(kNothingToRun) + "no source file or executable, only " +
                     listed(chosen.empty() ? files : chosen));
}

}  // namespace

Choice choose_program(const HandIn& hand_in, const Files& files, const Match& match,
                      const ProgramTest& is_program, const fs::path& stage) {
  Choice choice{{.name = hand_in.name, .student = hand_in.student}};
  if (hand_in.uploads.empty())
    return refused(std::move(choice), Verdict::kSkip, "nothing was handed in");
  for (const HandedFile& file : files) {
    if (!file.unreadable || is_document(file.name)) continue;
    choice.submission.unreadable = true;
    return refused(std::move(choice), Verdict::kJE, file.fault);
  }
  if (hand_in.named_by_user && match.patterns.empty()) {
    choice.submission.source.path = hand_in.uploads[0].path;
    choice.files = {hand_in.uploads[0].name};
    return choice;
  }

  Files usable = files;
  std::erase_if(
      usable, [](const HandedFile& file) { return file.fault.empty() && is_document(file.name); });
  Files chosen = matching_files(usable, match);
  drop_replaced_uploads(chosen, choice.notes);
  const auto code_of = [&](Files some) {
    std::erase_if(some, [&](const HandedFile& file) {
      return !file.fault.empty() || !is_program(file.path);
    });
    return some;
  };
  if (code_of(chosen).empty()) return without_program(std::move(choice), files, chosen, match);
  for (const HandedFile& file : files) {
    if (!file.fault.empty()) choice.notes.push_back(file.fault);
  }
  std::erase_if(chosen, [](const HandedFile& file) { return !file.fault.empty(); });
  drop_packed_copies(chosen, code_of(chosen), choice.notes);

  const Files code = code_of(chosen);
  Files helpers;
  if (!match.patterns.empty()) helpers = helper_files(chosen, usable, common_folder(chosen));
  drop_replaced_uploads(helpers, choice.notes);
  chosen.insert(chosen.end(), helpers.begin(), helpers.end());
  Bytes size;
  for (const HandedFile& file : chosen) size.count += fs::file_size(file.path);
  if (size > kLargestProgram) {
    return refused(std::move(choice), Verdict::kCE,
                   "the files are larger than the limit of " + to_string(kLargestProgram));
  }
  copy_program(chosen, code.size() == 1 && !helpers.empty() ? code.data() : nullptr, stage, choice);
  return choice;
}

}  // namespace gauntlet::judge
