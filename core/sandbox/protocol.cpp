#include "core/sandbox/protocol.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

namespace gauntlet::protocol {
namespace {

struct alignas(cmsghdr) Control {
  char bytes[CMSG_SPACE(2 * sizeof(int))] = {};
};

void put_number(std::string& bytes, std::uint32_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::uint32_t take_number(std::string_view& bytes) {
  std::uint32_t number = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&number), sizeof number));
  return number;
}

}  // namespace

bool send(int socket, const Message& message) {
  std::string bytes;
  put_number(bytes, static_cast<std::uint32_t>(message.type));
  for (const std::string& text : message.strings) {
    put_number(bytes, text.size());
    bytes += text;
  }
  if (bytes.size() > kMostMessageBytes) {
    errno = E2BIG;
    return false;
  }
  if (message.fds.empty()) {
    return TEMP_FAILURE_RETRY(::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL)) >= 0;
  }
  const std::size_t size = message.fds.size() * sizeof(int);
  Control control;
  iovec data{bytes.data(), bytes.size()};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.bytes,
                .msg_controllen = CMSG_SPACE(size)};
  cmsghdr* rights = CMSG_FIRSTHDR(&header);
  *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), message.fds.data(), size);
  return TEMP_FAILURE_RETRY(::sendmsg(socket, &header, MSG_NOSIGNAL)) >= 0;
}

std::optional<Message> receive(int socket) {
  char buffer[kMostMessageBytes];
  Control control;
  iovec data{buffer, sizeof buffer};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.bytes,
                .msg_controllen = sizeof control.bytes};
  const ssize_t size = TEMP_FAILURE_RETRY(::recvmsg(socket, &header, MSG_CMSG_CLOEXEC));
  if (size <= 0) return std::nullopt;

  std::string_view bytes(buffer, size);
  Message message{static_cast<Type>(take_number(bytes))};
  while (!bytes.empty()) {
    const std::uint32_t length = take_number(bytes);
    bytes.remove_prefix(message.strings.emplace_back(bytes.substr(0, length)).size());
  }
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&header)) {
    message.fds.resize((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
    std::memcpy(message.fds.data(), CMSG_DATA(rights), message.fds.size() * sizeof(int));
  }
  return message;
}

}  // namespace gauntlet::protocol
