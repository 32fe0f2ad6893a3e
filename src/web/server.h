#pragma once

#include <memory>
#include <string>

#include "web/access_control.h"
#include "web/message.h"

namespace wikicrawl::web {

/// Serves on threads of its own until it is destroyed. It only reads the store, which need not exist yet.
class Server {
 public:
  virtual ~Server() = default;
  [[nodiscard]] virtual std::string url() const = 0;
  /// For when its command is done. If someone is watching the status, it waits a moment for them to see that.
  virtual void linger() = 0;
};

/// `progress` tells what the process is doing while there is no store, such as a download. Throws Error if it
/// cannot listen.
std::unique_ptr<Server> start_server(const AccessControl& access, const std::string& store,
                                     ReadWordChoice read_word_choice, std::function<std::string()> progress);

}  // namespace wikicrawl::web
