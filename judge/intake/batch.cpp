#include "judge/intake/batch.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "core/archive/archive.h"
#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "core/run/outputs.h"
#include "judge/intake/contents.h"
#include "judge/intake/course_names.h"
#include "judge/intake/unique_names.h"
#include "judge/intake/words.h"

namespace gauntlet::judge {
namespace {

constexpr UnpackOptions kBatchCaps{.most_bytes = mebibytes(2048), .skip_unsafe = true};
constexpr int kDeepestBatch = 16;
constexpr std::string_view kClassroomEnding = "-submissions";

bool is_folder(const fs::path& path) {
  boost::system::error_code broken_link;
  return fs::is_directory(path, broken_link);
}

// Also for "." and "class/".
fs::path full_path(const fs::path& path) {
  fs::path full = fs::absolute(path).lexically_normal();
  while (full.filename() == "." && full.has_parent_path()) full = full.parent_path();
  return full;
}

std::string name_of(const fs::path& path) { return full_path(path).filename().string(); }

std::string stem_of(const fs::path& path) {
  return is_folder(path)    ? name_of(path)
         : is_archive(path) ? archive_stem(path)
                            : path.stem().string();
}

std::vector<std::optional<CourseName>> course_names(const std::vector<fs::path>& paths) {
  std::vector<std::string> names(paths.size());
  std::ranges::transform(paths, names.begin(), name_of);
  return read_course_names(names);
}

bool is_header(const fs::path& path) { return is_one_of(extension_of(path), ".h .hpp .hh"); }

bool is_part_of_program(const fs::path& path) {
  return is_header(path) || is_one_of(lower_case(stem_of(path)), "main __main__ src makefile");
}

// Whether a batch's child is itself a batch rather than one student's work.
bool is_inner_batch(const fs::path& child) {
  if (!is_folder(child) && !is_archive(child)) return false;
  const std::string stem = lower_case(without_copy_marks(stem_of(child)));
  if (stem == "submissions" || stem.ends_with(kClassroomEnding)) return true;
  if (!is_folder(child)) return false;
  if (is_one_of(stem,
                "accepted partially_accepted wrong_answer time_limit_exceeded run_time_error "
                "memory_limit_exceeded output_limit_exceeded rejected brute_force")) {
    return true;
  }
  std::set<std::string> owners;
  try {
    // A batch's children may be links, so a student's folder with one must never pass for a batch.
    const std::vector<fs::path> inside = list_folder(child);
    if (std::ranges::any_of(inside, [](const fs::path& path) { return fs::is_symlink(path); }))
      return false;
    const std::vector<std::optional<CourseName>> names = course_names(inside);
    for (std::size_t i = 0; i < inside.size(); ++i) {
      if (names[i]) {
        owners.insert(names[i]->owner);
      } else if (!is_document(inside[i]) && !is_one_of(extension_of(inside[i]), ".csv .txt")) {
        return false;
      }
    }
  } catch (const UserError&) {
    return false;  // Its own row will say that it cannot be read.
  }
  return owners.size() > 1;
}

// Zipping a folder wraps its children in it, and zipping a path in several. A lone folder could
// also be a batch of one student, which is the likelier the deeper it lies.
bool is_wrapper(const fs::path& lone, bool outermost) {
  if (!is_folder(lone) || fs::is_symlink(lone)) return false;
  std::vector<fs::path> inside = list_folder(lone);
  const bool flat = std::ranges::none_of(inside, is_folder);
  const bool has_parts = std::ranges::any_of(inside, is_part_of_program);
  if (outermost) return !(flat && has_parts) && !is_folder(lone / "src");
  std::erase_if(inside, is_document);
  return !has_parts && !(flat && inside.size() <= 1);
}

// Blackboard's receipt opens with "Name: FULL NAME (USERNAME)".
void read_receipt(const fs::path& receipt, HandIn& hand_in) {
  const std::string head = read_file(receipt, 1000);
  const std::string line = head.substr(0, head.find('\n'));
  const std::size_t colon = line.find(':');
  const std::size_t open = line.rfind('(');
  const std::size_t close = line.rfind(')');
  if (colon > open || open > close || close == std::string::npos) return;
  const std::string username = line.substr(open + 1, close - open - 1);
  if (username.empty() ||
      name_of(receipt).find("_" + username + "_attempt_") == std::string::npos) {
    return;
  }
  hand_in.student.name = trim(line.substr(colon + 1, open - colon - 1));
  hand_in.name = hand_in.student.id = hand_in.student.account = username;
}

// Every attempt at a Blackboard assignment is complete, so the last replaces the others. One that
// is only a comment has nothing but its receipt, and replaces nothing.
void keep_last_attempt(HandIn& hand_in) {
  const auto rank = [](const Upload& upload) {
    return std::pair(!upload.name.empty() || !fs::is_regular_file(upload.path), upload.version);
  };
  const std::string last = std::ranges::max(hand_in.uploads, {}, rank).version;
  if (std::erase_if(hand_in.uploads, [&](const Upload& upload) { return upload.version != last; }) >
      0) {
    hand_in.notes.push_back(fmt::format("only the attempt of {} counts", last));
  }
  hand_in.submitted = last;
  for (Upload& upload : hand_in.uploads) {
    upload.version.clear();
    if (!upload.name.empty() || !fs::is_regular_file(upload.path)) continue;
    read_receipt(upload.path, hand_in);
    upload.name = "receipt.txt";
  }
}

class BatchReader {
 public:
  BatchReader(const BatchOptions& options, const fs::path& scratch)
      : options_(options), scratch_(scratch) {}

  Batch read(const std::vector<fs::path>& operands) {
    std::vector<std::optional<CourseName>> names = course_names(operands);
    // Files that the user names one by one, all of one "student", are each to be graded.
    const auto same_owner = [&](const auto& name) {
      return name && name->owner == names[0]->owner;
    };
    if (names.size() > 1 && std::ranges::all_of(names, same_owner))
      names.assign(names.size(), std::nullopt);
    Owners owners;
    for (std::size_t i = 0; i < operands.size(); ++i) {
      const fs::path& operand = operands[i];
      if (!fs::exists(operand)) throw UserError(Position{operand.string()}, "no such submission");
      const Place beside{full_path(operand).parent_path()};
      if (names[i]) {
        add_upload(operand, *names[i], beside, owners);
      } else if (options_.single || !(is_folder(operand) || is_archive(operand))) {
        add_plain(operand, beside).named_by_user = !is_folder(operand) && !is_archive(operand);
      } else {
        const std::size_t before = batch_.hand_ins.size();
        add_batch(operand, {full_path(operand)});
        if (batch_.hand_ins.size() == before) {
          throw UserError(Position{operand.string()}, "there are no submissions in it");
        }
      }
    }
    for (HandIn& hand_in : batch_.hand_ins) {
      if (hand_in.student.system == "blackboard") keep_last_attempt(hand_in);
    }
    settle_names(batch_.hand_ins, std::move(origins_));
    return std::move(batch_);
  }

 private:
  // Where a hand-in was found.
  struct Place {
    fs::path origin;        // tells equal names apart
    fs::path prefix;        // starts its name
    std::string github;     // what the names of the repositories there start with
    bool unpacked = false;  // whether it lies in an archive
    int depth = 0;
  };
  using Owners = std::map<std::pair<fs::path, std::string>, std::size_t>;

  void add_batch(const fs::path& batch, Place place) {
    const std::string stem = stem_of(batch);
    if (stem.ends_with(kClassroomEnding)) {
      place.github = stem.substr(0, stem.size() - kClassroomEnding.size()) + "-";
    }
    place.unpacked = place.unpacked || !is_folder(batch);
    ++place.depth;
    std::vector<fs::path> children = list_folder(is_folder(batch) ? batch : open(batch));
    std::erase_if(children,
                  [&](const fs::path& child) { return is_among(child, options_.not_submissions); });
    const std::vector<std::optional<CourseName>> names = course_names(children);
    if (options_.of_outputs && std::ranges::any_of(children, is_named_as_output) &&
        std::ranges::none_of(names, &std::optional<CourseName>::has_value)) {
      add_plain(batch, place);
      return;
    }
    std::multiset<std::string> authors;
    for (const fs::path& child : children) {
      if (is_folder(child) || !is_document(child)) authors.insert(stem_of(child));
    }
    Owners owners;
    for (std::size_t i = 0; i < children.size(); ++i) {
      const fs::path& child = children[i];
      if (names[i]) {
        add_upload(child, *names[i], place, owners);
      } else if (is_folder(child) || is_archive(child)) {
        add_container(child, place, authors.size() == 1, children.size() == 1 && !is_folder(batch));
      } else if (is_header(child)) {
        batch_.warnings.push_back(fmt::format(
            "{} is part of no submission; add --single if {} is one program, or --include it",
            name_of(child), name_of(batch)));
      } else if (!is_document(child) || !(authors.contains(stem_of(child)) ||
                                          is_one_of(lower_case(stem_of(child)), "readme index"))) {
        add_plain(child, place);
      }
    }
  }

  // A folder or archive in a batch. It is `lone` if only documents lie beside it, and `outermost`
  // if it is all that an archive holds.
  void add_container(const fs::path& child, Place place, bool lone, bool outermost) {
    const bool may_be_batch = place.depth < kDeepestBatch;
    if (may_be_batch && lone && place.unpacked && is_wrapper(child, outermost)) {
      return add_batch(child, place);
    }
    // Only the outermost archives may be as large as a batch.
    if (may_be_batch && is_inner_batch(child) && (is_folder(child) || place.depth <= 2)) {
      if (!lone || !lower_case(stem_of(child)).ends_with("submissions"))
        place.prefix /= name_of(child);
      place.github.clear();
      return add_batch(child, place);
    }
    if (lone && (is_archive(child) || std::ranges::count_if(list_folder(child), is_folder) > 1)) {
      batch_.warnings.push_back(
          fmt::format("{} was taken for one student's work; if it is a class's, give its own path",
                      name_of(child)));
    }
    add_plain(child, place);
  }

  fs::path open(const fs::path& archive) {
    fs::path folder = scratch_ / fmt::format("batch-{}", ++opened_);
    for (const std::string& warning : unpack(archive, folder, kBatchCaps).warnings) {
      batch_.warnings.push_back(fmt::format("{}: {}", name_of(archive), warning));
    }
    return folder;
  }

  HandIn& add(const std::string& name, const Place& place) {
    origins_.push_back(place.origin);
    return batch_.hand_ins.emplace_back(HandIn{(place.prefix / name).string()});
  }

  HandIn& add_plain(const fs::path& path, const Place& place) {
    HandIn& hand_in = add(name_of(path), place);
    hand_in.uploads.push_back({path, name_of(path)});
    Student& student = hand_in.student;
    student.account = stem_of(path);
    if (!place.github.empty() && is_folder(path) && student.account.starts_with(place.github)) {
      student.system = "github";
      student.id = student.account.erase(0, place.github.size());
    }
    return hand_in;
  }

  void add_upload(const fs::path& path, const CourseName& name, const Place& place,
                  Owners& owners) {
    const auto [owner, is_new] =
        owners.emplace(std::pair(place.origin, name.owner), batch_.hand_ins.size());
    if (is_new) add(name.owner, place).student = name.student;
    HandIn& hand_in = batch_.hand_ins[owner->second];
    hand_in.student.id = name.student.account;
    hand_in.is_from_canvas = name.student.system == "canvas";
    hand_in.student.late = hand_in.student.late || name.student.late;
    hand_in.uploads.push_back({path, name.original, name.version});
  }

  const BatchOptions& options_;
  const fs::path& scratch_;
  Batch batch_;
  std::vector<fs::path> origins_;  // by hand-in
  int opened_ = 0;
};

}  // namespace

Batch read_batch(const std::vector<fs::path>& operands, const BatchOptions& options,
                 const fs::path& scratch) {
  return BatchReader(options, scratch).read(operands);
}

}  // namespace gauntlet::judge
