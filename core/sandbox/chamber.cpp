#include "core/sandbox/chamber.h"

#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/base/text.h"

// The library that makes an interpreter a warm parent, from helper.cmake.
extern "C" const char gauntlet_parent_image[];
extern "C" const std::uint64_t gauntlet_parent_size;

namespace gauntlet {
namespace {

using protocol::Message;
using protocol::Type;

constexpr const char* kProgram = "program";
constexpr const char* kParentLibrary = "warm/parent.so";
constexpr std::size_t kMostShelved = 32;
constexpr Bytes kMostShelvedBytes = mebibytes(32);

// A temporary folder from which programs may be run.
std::string stage_parent() {
  const char* chosen = std::getenv("TMPDIR");
  for (const char* folder : {chosen != nullptr ? chosen : "", "/tmp", "/var/tmp", "/dev/shm"}) {
    struct statvfs status {};
    if (::access(folder, W_OK | X_OK) == 0 && ::statvfs(folder, &status) == 0 &&
        (status.f_flag & ST_NOEXEC) == 0) {
      return fs::canonical(folder).string();
    }
  }
  throw ToolError("no temporary folder lets us write and run programs; set TMPDIR to one");
}

// Flags could change how an interpreter starts, and a variable could make a shared parent read the
// files of one program.
bool may_start_warm(const Program& program) {
  const auto is_personal = [](const std::string& entry) {
    return entry.starts_with("LD_PRELOAD=") || entry.find(kProgramFolder) != std::string::npos ||
           entry.find(kWorkFolder) != std::string::npos;
  };
  return program.warm && !program.may_fork &&
         (program.command.size() == 2 || !program.harness.empty()) &&
         program.command[0].starts_with('/') && program.command[1].starts_with(kProgramFolder) &&
         std::ranges::none_of(program.environment, is_personal);
}

const Digest& key_of_folder(const Program& program) {
  return program.harness.empty() ? program.key : program.harness;
}

Message setup_message(SandboxKind kind, const Profile& profile,
                      const std::vector<fs::path>& hidden) {
  std::vector<std::string> paths;
  const auto add_real = [&](const fs::path& path) {
    boost::system::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    if (!missing) paths.push_back(real.string());
  };
  for (const fs::path& path : profile.visible) {
    // A toolchain may know itself by either name.
    add_real(path);
    std::string given = fs::absolute(path).lexically_normal().string();
    while (given.ends_with("/.") || given.ends_with('/')) given.pop_back();
    paths.push_back(given);
  }
  Message message = Message::of(
      Type::kSetup, protocol::Setup{kind, profile.may_fork, paths.size(), !paths.empty()});
  for (const fs::path& path : hidden) add_real(path);
  message.strings.push_back(kind == SandboxKind::kNamespaces ? "" : stage_parent());
  message.strings.insert(message.strings.end(), paths.begin(), paths.end());
  return message;
}

}  // namespace

Chamber::Chamber(SandboxKind kind, Profile profile, const std::vector<fs::path>& hidden,
                 std::optional<int> cpu)
    : profile_(std::move(profile)), connection_(std::make_unique<HelperConnection>(cpu)) {
  connection_->send(setup_message(kind, profile_, hidden));
  const std::vector<int> stage = connection_->receive().fds;
  if (!stage.empty()) stage_ = Fd(stage[0]);
  if (stage.size() < 2) throw ToolError("cannot open the sandbox's folder: too many open files");
  copies_folder_ = Fd(stage[1]);
  stage_path_ = path_of(stage_);
  Message ready = connection_->receive();
  importer_ = Importer(ready.take<protocol::Ready>().dropped_root);
  shown_inside_ = ready.strings.at(0);
  program_inside_ = shown_inside_ + "/" + kProgram;
  work_inside_ = ready.strings.at(1);
  temp_inside_ = ready.strings.at(2);
  stage_outside_ = ready.strings.at(3);
}

Chamber::~Chamber() {
  connection_.reset();
  boost::system::error_code ignored;  // it is still there only if the helper was killed
  if (!stage_outside_.empty()) fs::remove_all(stage_outside_, ignored);
}

// Copies of recent programs wait on a shelf, so that going back to one costs two renames.
void Chamber::show(const Program& program) {
  const auto found = std::ranges::find_if(copies_, [&](const Copy& copy) {
    return !copy.key.empty() && copy.key == key_of_folder(program) &&
           copy.source.native() == program.folder.native();
  });
  if (found != copies_.end() && found == copies_.begin()) return;

  const fs::path shown = path_of(copies_folder_) / protocol::kShown;
  if (!copies_.empty()) fs::rename(shown / kProgram, copies_.front().place_on_shelf);
  if (found != copies_.end()) {
    fs::rename(found->place_on_shelf, shown / kProgram);
    copies_.splice(copies_.begin(), copies_, found);
    return;
  }
  Bytes shelved;
  for (const Copy& copy : copies_) shelved = shelved + copy.size;
  for (; copies_.size() > kMostShelved || shelved > kMostShelvedBytes; copies_.pop_back()) {
    fs::remove_all(copies_.back().place_on_shelf);
    shelved.count -= copies_.back().size.count;
  }
  importer_.make_folder(shown, kProgram);
  copies_.push_front(
      {key_of_folder(program), program.folder,
       path_of(copies_folder_) / protocol::kShelf / std::to_string(copies_made_++),
       program.folder.empty() ? Bytes{} : importer_.copy(program.folder, shown, kProgram)});
}

std::vector<std::string> Chamber::words_of(const RunRequest& request) const {
  const Program& program = *request.program;
  std::vector<std::string> words = program.command;
  words.insert(words.end(), request.arguments.begin(), request.arguments.end());
  words.insert(words.end(), program.environment.begin(), program.environment.end());
  const std::uint64_t limit = request.limits.memory.count;
  const std::uint64_t allowance = program.memory_allowance.count;
  const std::uint64_t heap = limit > allowance ? limit - allowance : limit;
  for (std::string& word : words) {
    if (word.find('{') == std::string::npos) continue;
    word = replace_all(word, kMemoryInMebibytes, std::to_string(heap >> 20));
    word = replace_all(word, kMemoryInKibibytes, std::to_string(heap >> 10));
    word = replace_all(word, kHeapInMebibytes, std::to_string((heap + allowance / 3) >> 20));
    word = replace_all(word, kProgramFolder, program_inside_);
    word = replace_all(word, kWorkFolder, work_inside_);
  }
  const auto add_default = [&](const std::string& prefix, const std::string& value) {
    const auto sets_it = [&](const std::string& entry) { return entry.starts_with(prefix); };
    if (std::ranges::none_of(program.environment, sets_it)) words.push_back(prefix + value);
  };
  add_default("PATH=", "/usr/local/bin:/usr/bin:/bin");
  add_default("LANG=", "C.UTF-8");
  add_default("HOME=", temp_inside_);
  add_default("TMPDIR=", temp_inside_);
  return words;
}

// Puts a parent's files in place, on first use.
std::vector<std::string> Chamber::warm_words(const Program& program) {
  if (!program.warm || !may_start_warm(program)) return {};
  const fs::path shown = path_of(copies_folder_) / protocol::kShown;
  if (scripts_.empty()) {
    MemoryFile library;
    library.assign({gauntlet_parent_image, gauntlet_parent_size});
    importer_.copy(library.path(), shown, kParentLibrary);
  }
  std::string& script = scripts_[program.warm->script.native()];
  if (script.empty()) {
    const std::string name = "warm/script" + std::to_string(scripts_.size());
    importer_.copy(program.warm->script, shown, name);
    script = shown_inside_ + "/" + name;
  }
  std::vector<std::string> words(protocol::kWarmWords);
  const Digest& key = key_of_folder(program);
  words[protocol::kWarmProgram] = key.empty() ? "" : key + program.folder.native();
  words[protocol::kWarmScript] = script;
  words[protocol::kWarmLibrary] = shown_inside_ + "/" + kParentLibrary;
  words[protocol::kWarmWork] = work_inside_;
  words[protocol::kWarmModules] = join(program.warm->preload, " ");
  return words;
}

std::vector<Fd> Chamber::start(const RunRequest& request, int input_fd, int output_fd,
                               const std::vector<std::string>& pipes) {
  show(*request.program);
  for (const GivenFile& file : request.program->data) {
    if (std::ranges::count(request.collect, file.name) > 0) continue;
    importer_.copy(file.source, work_folder(), file.name);
  }
  for (const GivenFile& file : request.files) importer_.copy(file.source, work_folder(), file.name);
  for (const std::string& name : request.folders) importer_.make_folder(work_folder(), name);
  std::vector<Fd> made;
  made.reserve(pipes.size());
  for (const std::string& name : pipes) made.push_back(importer_.make_pipe(work_folder(), name));

  const std::vector<std::string> warm = warm_words(*request.program);
  Message message = Message::of(
      Type::kStart,
      protocol::Start{.cpu_us = request.limits.time.count(),
                      .wall_us = request.wall.value_or(request.limits.wall()).count(),
                      .memory_bytes = request.limits.memory.count,
                      .output_bytes = request.limits.output.count,
                      .output_is_total = request.limits.output_is_total,
                      .may_write_files = request.limits.may_write_files,
                      .lightly_watched = request.lightly_watched,
                      .argument_count = request.program->command.size() + request.arguments.size(),
                      .files_given = !request.program->data.empty() || !request.files.empty() ||
                                     !request.folders.empty() || !pipes.empty(),
                      .files_wanted = !request.collect.empty() || request.keep.has_value(),
                      .warm = !warm.empty(),
                      .harnessed = !request.program->harness.empty()});
  for (std::string& word : words_of(request)) message.strings.push_back(std::move(word));
  message.strings.insert(message.strings.end(), warm.begin(), warm.end());
  message.fds = {input_fd, output_fd};
  connection_->send(message);
  return made;
}

void Chamber::clear() const {
  connection_->send({Type::kClear});
  connection_->receive();
}

std::optional<fs::path> Chamber::own_file(const std::string& word) const {
  if (!word.starts_with(kProgramFolder)) return std::nullopt;
  return replace_all(word, kProgramFolder,
                     (path_of(copies_folder_) / protocol::kShown / kProgram).string());
}

}  // namespace gauntlet
