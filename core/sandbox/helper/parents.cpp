#include "core/sandbox/helper/parents.h"

#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>

namespace gauntlet::helper {
namespace {

constexpr std::size_t kMostRecords = 128;
constexpr std::int64_t kSharedParentUs = 1;
constexpr std::int64_t kOwnParentUs = 4000;

// An interpreter looks at its streams when it starts. Empty if a parent's cannot be made alike.
std::string kind_of_stream(int fd) {
  struct stat status {};
  if (::fstat(fd, &status) != 0) return "";
  if (S_ISFIFO(status.st_mode)) return "pipe";
  return S_ISREG(status.st_mode) && ::lseek(fd, 0, SEEK_CUR) == 0 ? "file" : "";
}

std::vector<std::string> parent_words(const Launch& launch, const std::vector<std::string>& warm) {
  std::vector<std::string> words = {launch.words.at(0)};
  words.insert(words.end(), warm.begin() + protocol::kWarmScript, warm.end());
  words.insert(words.end(),
               launch.words.begin() + static_cast<std::ptrdiff_t>(launch.start.argument_count),
               launch.words.end());
  words.push_back("LD_PRELOAD=" + warm.at(protocol::kWarmLibrary));
  return words;
}

}  // namespace

std::optional<Forked> Parents::fork(Launch& launch, const std::vector<std::string>& warm) {
  learning_.clear();
  launch.parents = count();
  // Without the broker, nothing could let a parent fork.
  const bool guarded = broker_.fd() >= 0 || launch.setup.kind == SandboxKind::kNone;
  if (warm.empty() || launch.setup.may_fork || !guarded) return std::nullopt;
  const std::string input = kind_of_stream(launch.streams[0]);
  const std::string output = kind_of_stream(launch.streams[1]);
  if (input.empty() || output.empty()) return std::nullopt;

  // All that a process takes from its start: the size of the stack also decides its layout.
  const std::vector<std::string> words = parent_words(launch, warm);
  std::string key = input + output + std::to_string(launch.start.memory_bytes) + " " +
                    std::to_string(launch.start.output_bytes);
  for (const std::string& word : words) (key += '\0') += word;
  const std::string& program = warm.at(protocol::kWarmProgram);
  Record& own = recall(key + '\0' + launch.words.at(1) + '\0' + program);
  Record& shared = recall(std::move(key));
  learning_ = {&shared, &own};
  if (own.used_much || own.stays_cold) return std::nullopt;

  const bool at_once = launch.start.harnessed;
  if (!own.parent && shared.is_due(at_once ? 0 : kSharedParentUs)) {
    make_room();
    protocol::Start start = launch.start;
    start.argument_count = 1 + warm.size() - protocol::kWarmScript;
    shared.parent = Parent::start(
        {launch.setup, start, words, launch.streams, launch.landlock, launch.pass, launch.spawner},
        broker_);
    shared.failed = !shared.parent;
  }
  if (shared.parent && !program.empty() && own.is_due(at_once ? 0 : kOwnParentUs)) {
    make_room();
    own.parent = shared.parent->prepare(launch);
    own.failed = !own.parent;
  }

  Record& record = own.parent ? own : shared;
  launch.parents = count();
  if (!record.parent) return std::nullopt;
  if (const std::optional<pid_t> pid = record.parent->fork(launch)) {
    return Forked{*pid, own.parent ? Origin::kOwnParent : Origin::kSharedParent,
                  record.parent->cpu_us(), record.parent->memory_bytes()};
  }
  record.drop();
  launch.parents = count();
  return std::nullopt;
}

void Parents::learn(const protocol::Start& start, const protocol::Report& report,
                    std::int64_t spared_us) {
  if (learning_.empty()) return;
  Record& own = *learning_.back();
  own.used_much = (!start.harnessed && report.cpu_us > start.cpu_us / 2) ||
                  report.memory_bytes > start.memory_bytes / 2;
  if (!start.harnessed && WIFEXITED(report.status) &&
      WEXITSTATUS(report.status) == parent::kAsksForColdRun) {
    own.stays_cold = true;
    own.drop();
  }
  if (report.breach != protocol::Breach::kNone) return;
  for (Record* record : learning_) record->spent_us += report.cpu_us - spared_us;
}

bool Parents::has(pid_t pid) const {
  return std::ranges::any_of(
      records_, [&](const Record& record) { return record.parent && record.parent->pid() == pid; });
}

void Parents::end(pid_t pid) {
  for (Record& record : records_) {
    if (record.parent && record.parent->pid() == pid) record.drop();
  }
}

Parents::Record& Parents::recall(std::string key) {
  const auto found = std::ranges::find(records_, key, &Record::key);
  if (found != records_.end()) {
    records_.splice(records_.begin(), records_, found);
  } else {
    if (records_.size() == kMostRecords) records_.pop_back();
    records_.push_front({std::move(key)});
  }
  return records_.front();
}

std::size_t Parents::count() const {
  return std::ranges::count_if(records_, [](const Record& record) { return bool(record.parent); });
}

void Parents::make_room() {
  if (count() < kMostParents) return;
  std::find_if(records_.rbegin(), records_.rend(), [](const Record& record) {
    return bool(record.parent);
  })->drop();
}

}  // namespace gauntlet::helper
