#include "core/toolchain/compile_server.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/interrupt.h"
#include "core/base/text.h"
#include "core/workers/workers.h"

namespace gauntlet::toolchain {
namespace {

constexpr Duration kServerLife = std::chrono::hours(24);
constexpr std::size_t kMostReply = 64 << 20;
constexpr std::size_t kMostWords = 16 << 10;

std::pair<Fd, Fd> make_pipe() {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) throw_errno("create a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

std::string encode(const Words& fields) {
  std::string bytes;
  const auto add_number = [&](std::size_t number) {
    const std::uint32_t ordered = htonl(number);
    bytes.append(reinterpret_cast<const char*>(&ordered), sizeof ordered);
  };
  add_number(fields.size());
  for (const std::string& field : fields) {
    add_number(field.size());
    bytes += field;
  }
  return bytes;
}

// Nothing while the message is incomplete.
std::optional<Words> decode(std::string_view bytes) {
  std::uint32_t number = 0;
  const auto take_number = [&] {
    if (bytes.copy(reinterpret_cast<char*>(&number), sizeof number) < sizeof number) return false;
    bytes.remove_prefix(sizeof number);
    number = ntohl(number);
    return true;
  };
  if (!take_number()) return std::nullopt;
  std::vector<std::string_view> fields;
  for (std::uint32_t left = number; left > 0; --left) {
    if (!take_number() || number > bytes.size()) return std::nullopt;
    fields.push_back(bytes.substr(0, number));
    bytes.remove_prefix(number);
  }
  return Words(fields.begin(), fields.end());
}

bool stays_in_folder(const fs::path& name) {
  return !name.empty() && name.is_relative() &&
         std::find(name.begin(), name.end(), "..") == name.end();
}

}  // namespace

CompileServer::CompileServer(const Recipe& recipe, Worker& worker)
    : program_{.key = recipe.key(), .visible = recipe.tools.visible, .may_fork = true},
      sandbox_(worker.new_sandbox()) {
  const Language& language = *recipe.language;
  Placeholders values = recipe.tools.placeholders;
  values["flags"] = recipe.flags;
  values["script"] = {kProgramFolder + ("/" + language.server.script.filename().string())};
  program_.folder = language.server.script.parent_path();
  program_.command = expand(language.server.command, values);
  program_.environment = expand(language.environment, values);
  append(program_.environment, expand(language.compile_environment, values));

  RunRequest request{.program = &program_, .limits = recipe.limits, .lightly_watched = true};
  request.limits.time = kServerLife;
  Fd replies_write;
  std::tie(requests_read_, requests_) = make_pipe();
  std::tie(replies_, replies_write) = make_pipe();
  if (::fcntl(requests_.get(), F_SETFL, O_NONBLOCK) != 0) throw_errno("set up a pipe");
  sandbox_->start(request, requests_read_.get(), replies_write.get());
}

std::optional<Words> CompileServer::exchange(std::string_view request, Duration patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  const Fd interrupt = interrupt_fd();
  std::string reply;
  std::array<char, 64 << 10> block;
  while (reply.size() < kMostReply) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
    if (left <= 0) break;
    pollfd events[] = {{replies_.get(), POLLIN},
                       {request.empty() ? -1 : requests_.get(), POLLOUT},
                       {sandbox_->finished_fd(), POLLIN},
                       {interrupt.get(), POLLIN}};
    if (::poll(events, std::size(events), static_cast<int>(std::min<std::int64_t>(left, 60'000))) <
            0 &&
        errno != EINTR) {
      throw_errno("wait for a compiler");
    }
    if (events[3].revents != 0) throw Interrupted();
    if (events[2].revents != 0) break;
    if (events[1].revents != 0) {
      const ssize_t sent = ::write(requests_.get(), request.data(), request.size());
      request.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    if (events[0].revents == 0) continue;
    const std::size_t count = read_some(replies_, block.data(), block.size());
    if (count == 0) break;
    if (std::optional<Words> fields = decode(reply.append(block.data(), count))) return fields;
  }
  return std::nullopt;
}

bool CompileServer::wait_until_ready(Duration patience) {
  return exchange("", patience).has_value();
}

std::optional<RunResult> CompileServer::compile(const Job& job, const fs::path& destination,
                                                Duration patience) {
  Words command = expand(job.command, values_of(job));
  command.erase(command.begin());
  Words request = {join(command, std::string_view("\0", 1)), kOutputFolder};
  for (const auto& [name, content] : job.files.files) {
    if (job.recipe.language->compiles(name)) append(request, {name, content});
  }
  const Words reply = exchange(encode(request), patience).value_or(Words{});
  if (reply.empty() || reply.size() % 2 != 0) return std::nullopt;
  for (std::size_t at = 2; at < reply.size(); at += 2) {
    if (!stays_in_folder(reply[at])) return std::nullopt;
  }
  for (std::size_t at = 2; at < reply.size(); at += 2) {
    const fs::path file = destination / reply[at];
    fs::create_directories(file.parent_path());
    write_all(open_for_writing(file), reply[at + 1], file);
  }
  const std::string words = reply[1].substr(0, kMostWords);
  return RunResult{.code = reply[0] == "0" ? 0 : 1, .error_head = words, .error_tail = words};
}

}  // namespace gauntlet::toolchain
