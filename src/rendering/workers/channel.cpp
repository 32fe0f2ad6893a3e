#include "rendering/workers/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

namespace wikicrawl {
namespace {

using MessageSize = std::uint32_t;
constexpr std::size_t kLargestMessage = 512 << 20;

MessageSize size_at_start_of(std::string_view frame) {
  MessageSize size = 0;
  std::memcpy(&size, frame.data(), sizeof size);
  if (size > kLargestMessage) throw ChannelClosed();
  return size;
}

}  // namespace

void Channel::send(std::string_view message) const {
  const auto size = static_cast<MessageSize>(message.size());
  std::string frame(sizeof size, '\0');
  std::memcpy(frame.data(), &size, sizeof size);
  frame += message;
  for (std::size_t done = 0; done < frame.size();) {
    const ssize_t sent = ::send(socket_.get(), &frame[done], frame.size() - done, MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) throw ChannelClosed();
    if (sent > 0) done += static_cast<std::size_t>(sent);
  }
}

std::string Channel::receive() {
  constexpr std::size_t kHeader = sizeof(MessageSize);
  std::array<char, 64 << 10> buffer;
  while (received_.size() < kHeader || received_.size() < kHeader + size_at_start_of(received_)) {
    const ssize_t count = recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (count == 0 || (count < 0 && errno != EINTR)) throw ChannelClosed();
    if (count > 0) received_.append(buffer.data(), static_cast<std::size_t>(count));
  }
  std::string message = received_.substr(kHeader, size_at_start_of(received_));
  received_.erase(0, kHeader + message.size());
  return message;
}

bool Channel::await_message(std::chrono::milliseconds timeout) const {
  pollfd socket{.fd = socket_.get(), .events = POLLIN};
  return !received_.empty() || poll(&socket, 1, static_cast<int>(timeout.count())) > 0;
}

}  // namespace wikicrawl
