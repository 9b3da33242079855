#include "tests/support/workspace.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "core/base/error.h"
#include "core/base/install.h"

namespace gauntlet::test {

fs::path source_path(const std::string& relative) {
  return fs::canonical(data_folder() / "configs").parent_path() / relative;
}

fs::path build_path(const std::string& relative) {
  return own_executable().parent_path().parent_path() / relative;
}

std::ostream& operator<<(std::ostream& stream, const Ran& ran) {
  return stream << "status " << ran.status << "\n--- stdout\n"
                << ran.out << "--- stderr\n"
                << ran.err;
}

Running::Running(std::vector<std::string> command, const fs::path& folder,
                 const std::map<std::string, std::string>& environment, const std::string& input) {
  in_.assign(input);
  std::vector<char*> argv;
  argv.reserve(command.size() + 1);
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);
  pid_ = ::fork();
  if (pid_ < 0) throw_errno("fork");
  if (pid_ > 0) return;

  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  ::signal(SIGINT, SIG_DFL);
  for (const auto& [name, value] : environment) ::setenv(name.c_str(), value.c_str(), 1);
  ::dup2(::open(in_.path().c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  ::dup2(::open(out_.path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
  ::dup2(::open(err_.path().c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
  if (::chdir(folder.c_str()) == 0) ::execvp(argv[0], argv.data());
  ::_exit(127);
}

Running::~Running() {
  if (pid_ <= 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

std::string Running::err_so_far() const { return read_file(err_.path()); }

Ran Running::wait() {
  int status = 0;
  if (::waitpid(std::exchange(pid_, 0), &status, 0) < 0) throw_errno("wait for a command");
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out_.path()),
          read_file(err_.path())};
}

Workspace::Workspace() {
  fs::create_directory(path());
  environment["XDG_CACHE_HOME"] = (root_.path() / "cache").string();
  environment["XDG_CONFIG_HOME"] = (root_.path() / "config").string();
}

fs::path Workspace::path(const std::string& relative) const {
  return root_.path() / "work" / relative;
}

fs::path Workspace::write(const std::string& relative, std::string_view content) const {
  write_file(path(relative), content);
  return path(relative);
}

std::string Workspace::read(const std::string& relative) const { return read_file(path(relative)); }

bool Workspace::exists(const std::string& relative) const { return fs::exists(path(relative)); }

Ran Workspace::run(const std::vector<std::string>& command, const std::string& input) const {
  return start(command, input).wait();
}

Running Workspace::start(const std::vector<std::string>& command, const std::string& input) const {
  std::vector<std::string> words = command;
  if (words[0] == "gen" || words[0] == "solve" || words[0] == "judge") {
    words[0] = build_path("bin/" + words[0]).string();
  }
  return {words, path(), environment, input};
}

}  // namespace gauntlet::test
