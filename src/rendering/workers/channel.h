#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "base/files.h"

namespace wikicrawl {

/// The process at the other end has gone, or has sent what no message is.
struct ChannelClosed : std::exception {};

/// Sends and receives whole messages over a stream socket. Both throw ChannelClosed.
class Channel {
 public:
  explicit Channel(FileDescriptor socket) : socket_(std::move(socket)) {}

  void send(std::string_view message) const;
  std::string receive();
  /// Returns whether the next message has begun to arrive in that time, or the channel has closed.
  [[nodiscard]] bool await_message(std::chrono::milliseconds timeout) const;

 private:
  FileDescriptor socket_;
  std::string received_;  ///< What follows the last message.
};

}  // namespace wikicrawl
