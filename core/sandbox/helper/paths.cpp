#include "core/sandbox/helper/paths.h"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

namespace gauntlet::helper {
namespace {

constexpr int kMostLinks = 40;  // as in the kernel

constexpr const char* kSharedTemps[] = {"/tmp", "/dev/shm"};

bool is_shared_temp(std::string_view path) { return std::ranges::count(kSharedTemps, path) > 0; }

// The id in /proc/ID/...; 0 for any other path.
pid_t process_in(const std::string& path) {
  constexpr std::string_view kProc = "/proc/";
  return path.starts_with(kProc) ? std::atoi(&path[kProc.size()]) : 0;
}

}  // namespace

// Follows a path part by part, as the kernel would. The root is the empty string here.
class Paths::Walk {
 public:
  // Without a caller nothing is hidden or diverted, and `trail` gets all that is passed.
  Walk(const Paths& paths, const Caller* caller, std::set<std::string>* trail = nullptr)
      : paths_(paths), caller_(caller), trail_(trail) {}

  Place along(const std::string& name, bool follow) {
    push(name);
    while (!parts_.empty() && place_.error == 0 && !place_.is_descriptor) {
      const std::string part = std::move(parts_.back());
      parts_.pop_back();
      if (part == "..") {
        leave();
      } else if (part != ".") {
        enter(part, follow || !parts_.empty() || place_.must_be_folder);
      }
    }
    if (caller_ != nullptr && is_shared_temp(at_)) divert(paths_.stage_.temp);
    if (place_.error == 0 && !is_known()) place_.error = ENOENT;
    place_.path = at_.empty() ? "/" : at_;
    return place_;
  }

  void start_in(const std::string& folder) { at_ = folder == "/" ? "" : folder; }

 private:
  void push(const std::string& name) {
    if (name.starts_with('/')) at_.clear();
    if (parts_.empty()) place_.must_be_folder |= name.ends_with('/') || name.ends_with("/.");
    const std::vector<std::string> more = split(name, '/');
    parts_.insert(parts_.end(), more.rbegin(), more.rend());
  }

  void divert(const std::string& to) {
    at_ = to;
    place_.diverted = true;
  }

  bool is_known() const {
    return caller_ == nullptr || at_.empty() || is_shared_temp(at_) || paths_.ways_.contains(at_) ||
           paths_.is_shown(*caller_, at_);
  }

  void leave() {
    if (caller_ != nullptr && at_ == paths_.stage_.temp) return divert("");
    struct stat status {};
    if (!is_known()) {
      place_.error = ENOENT;
    } else if (::stat((at_ + "/").c_str(), &status) != 0) {
      place_.error = errno;
    } else if (!at_.empty()) {
      at_.resize(at_.rfind('/'));
    }
  }

  void enter(const std::string& part, bool follow) {
    // The stage, or a toolchain, may lie in a real one, and `mkdir -p` goes there step by step.
    if (caller_ != nullptr && at_ == paths_.stage_.temp) {
      for (const std::string real : kSharedTemps) {
        if (paths_.ways_.contains(real + "/" + part)) divert(real);
      }
    }
    if (caller_ != nullptr && is_shared_temp(at_) && !paths_.ways_.contains(at_ + "/" + part)) {
      divert(paths_.stage_.temp);
    }
    const std::size_t above = at_.size();
    at_ += "/" + part;
    if (trail_ != nullptr) trail_->insert(at_);
    if (!is_known()) place_.error = ENOENT;
    if (place_.error != 0 || !follow || is_shared_temp(at_)) return;
    const std::string target = link_target();
    if (target.empty()) return;
    if (parts_.empty() && process_in(at_) != 0 && at_.substr(0, above).ends_with("/fd")) {
      place_.is_descriptor = true;
      return;
    }
    if (++links_ > kMostLinks) place_.error = ELOOP;
    at_.resize(above);
    push(target);
  }

  std::string link_target() const {
    if (at_ != "/proc/self" && at_ != "/proc/thread-self") return read_link(at_);
    if (caller_ == nullptr) return "";
    const std::string process = std::to_string(caller_->process());
    return at_ == "/proc/self" ? process : process + "/task/" + std::to_string(caller_->thread());
  }

  const Paths& paths_;
  const Caller* caller_;
  std::set<std::string>* trail_;
  std::string at_;
  std::vector<std::string> parts_;  // the next is last
  int links_ = 0;
  Place place_;
};

Paths::Paths(const View& view, const Stage& stage) : stage_(stage) {
  for (const std::string& path : view.hidden) visible_[path] = false;
  visible_[stage.path] = false;
  std::vector<std::string> shown = view.visible;
  shown.insert(shown.end(), {stage.shown, stage.work, stage.temp});
  shown.insert(shown.end(), kReadableSpecials.begin(), kReadableSpecials.end());
  shown.insert(shown.end(), kWritableSpecials.begin(), kWritableSpecials.end());
  for (const std::string& path : shown) {
    const std::string real = Walk(*this, nullptr, &ways_).along(path, true).path;
    visible_[real] = true;
  }
  ways_.insert({"/dev/fd", "/dev/stdin", "/dev/stdout", "/dev/stderr", "/proc/mounts", "/proc/self",
                "/proc/thread-self"});
}

Place Paths::find(const Caller& caller, int folder, const std::string& name, bool follow) const {
  if (name.empty()) return {.error = ENOENT};
  Walk walk(*this, &caller);
  if (name[0] != '/') {
    const std::string start = read_link(caller.descriptor(folder));
    if (start.empty()) return {.error = errno == ENOENT ? EBADF : errno};
    if (start[0] != '/') return {.error = ENOTDIR};
    walk.start_in(start);
  }
  return walk.along(name, follow);
}

bool Paths::is_visible(std::string_view path) const {
  for (; path.starts_with('/'); path = path.substr(0, path.rfind('/'))) {
    if (const auto rule = visible_.find(path); rule != visible_.end()) return rule->second;
  }
  return false;
}

bool Paths::is_fixed(const std::string& name) const {
  const auto has = [&](const char* text) { return name.find(text) != std::string::npos; };
  return !has("//") && !has("/./") && !has("/..") && is_visible(name) && !is_writable(name);
}

bool Paths::is_shown(const Caller& caller, const std::string& path) const {
  const pid_t process = process_in(path);
  if (process <= 0) return is_visible(path);
  const pid_t group = ::getpgid(process);  // a run is one group
  return group > 0 && group == ::getpgid(caller.thread());
}

bool Paths::is_writable(const std::string& path) const {
  return is_within(path, stage_.work) || is_within(path, stage_.temp);
}

}  // namespace gauntlet::helper
