// The helper is the parent of every foreign program. It confines itself once, to what one kind of
// program may see, and then starts and watches one run after another. It is a program of its own
// because a child's peak memory starts from its parent's, and because it must clean up after a
// judge that was killed.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "core/sandbox/helper/filter.h"
#include "core/sandbox/helper/identity.h"
#include "core/sandbox/helper/launch.h"
#include "core/sandbox/helper/namespaces.h"
#include "core/sandbox/helper/supervisor.h"

namespace gauntlet::helper {
namespace {

using protocol::Message;
using protocol::Type;

Descriptor watch_children() {
  check(::prctl(PR_SET_CHILD_SUBREAPER, 1L), "adopt orphans");
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  return Descriptor(check(::signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "watch children"));
}

Stage make_stage_in(const std::string& parent) {
  std::string path = parent + "/gauntlet-run-XXXXXX";
  if (::mkdtemp(path.data()) == nullptr) fail("create a folder in " + parent);
  return make_stage(path, path);
}

// Whether a process without capabilities could pass through every folder of the path.
bool is_open_to_all(std::string path) {
  for (struct stat status{}; !path.empty(); path.resize(path.rfind('/'))) {
    if (::stat(path.c_str(), &status) != 0 || (status.st_mode & S_IXOTH) == 0) return false;
  }
  return true;
}

// Returns what load_filters() does.
Descriptor confine(Spawner& spawner, const protocol::Setup& setup,
                   std::optional<Landlock>& landlock, const Pass& pass) {
  Descriptor listener;
  spawner.run([&] {
    if (landlock) landlock->confine_spawner();
    listener = load_filters(setup, landlock, pass);
  });
  if (landlock) forbid_spawning();
  return listener;
}

void serve(const Surroundings& surroundings) {
  while (std::optional<Message> request = protocol::receive(kSocket)) {
    if (request->type == Type::kStart) {
      protocol::send(kSocket, supervise(std::move(*request), surroundings));
    } else if (request->type == Type::kClear) {
      surroundings.scratch.clear();
      protocol::send(kSocket, {Type::kCleared});
    }
  }
}

void run(Message request) {
  const auto setup = request.take<protocol::Setup>();
  const bool namespaces = setup.kind == SandboxKind::kNamespaces;
  const bool confined = setup.kind != SandboxKind::kNone;
  const std::string& stage_parent = request.strings.at(0);
  const auto paths = request.strings.begin() + 1;
  const auto hidden = paths + static_cast<std::ptrdiff_t>(setup.visible_count);
  const View view = with_system_folders({{paths, hidden}, {hidden, request.strings.end()}});

  if (namespaces) enter_namespaces();
  set_common_limits(setup.kind);
  // With huge pages, as some machines give by default, touching one byte would cost 2 MiB.
  ::prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
  std::optional<Landlock> landlock;
  if (setup.kind == SandboxKind::kLandlock) landlock.emplace(view);
  const bool dropped_root = confined && leave_root();
  // A change of user clears both of these.
  check(::prctl(PR_SET_DUMPABLE, 0L), "shield the helper");
  if (namespaces) check(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the helper to its parent");

  const Stage stage = namespaces ? build_root(view) : make_stage_in(stage_parent);
  const Pass pass;
  const Scratch scratch(stage, pass);
  try {
    check(::chdir(stage.work.c_str()), "enter the work folder");
    const Descriptor child_signals = watch_children();
    if (confined) {
      const bool private_stage = !namespaces && !is_open_to_all(stage_parent);
      drop_capabilities(dropped_root && (setup.needs_private_files || private_stage));
    }
    if (landlock) landlock->confine_helper(stage);
    // The filter forbids sending descriptors, so the stage goes ahead.
    protocol::send(kSocket, {Type::kStage, {}, {stage.folder.get(), stage.copies.get()}});
    Spawner spawner(landlock.has_value());
    Broker broker(confined ? confine(spawner, setup, landlock, pass) : Descriptor(), stage, view);
    spawner.meanwhile(broker.fd(), [&] { broker.answer(); });

    Message ready = Message::of(Type::kReady, protocol::Ready{dropped_root});
    ready.strings.insert(ready.strings.end(), {stage.shown, stage.work, stage.temp, stage.path});
    protocol::send(kSocket, ready);
    Parents parents(broker);
    serve({setup, pass, scratch, broker, spawner, landlock ? &*landlock : nullptr,
           child_signals.get(), parents});
  } catch (...) {
    scratch.remove_stage();
    throw;
  }
  scratch.remove_stage();
}

}  // namespace
}  // namespace gauntlet::helper

int main() {
  namespace protocol = gauntlet::protocol;
  using gauntlet::helper::kSocket;
  ::prctl(PR_SET_NAME, "gauntlet-helper");
  ::closefrom(3);
  ::umask(022);
  try {
    std::optional<protocol::Message> setup = protocol::receive(kSocket);
    if (setup) gauntlet::helper::run(std::move(*setup));
    return 0;
  } catch (const std::exception& error) {
    protocol::send(kSocket, {protocol::Type::kFailure, {error.what()}});
    return 1;
  }
}
