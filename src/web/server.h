#pragma once

#include <memory>
#include <string>

#include "web/access_control.h"
#include "web/subject.h"

namespace wikicrawl::web {

/// Serves on threads of its own until it is destroyed. It only reads the store, which need not exist yet.
class Server {
 public:
  virtual ~Server() = default;
  [[nodiscard]] virtual std::string url() const = 0;
  /// Waits a moment if someone is watching the status, so that they see how the command has ended.
  virtual void linger() = 0;
};

/// Starts a server. `progress` tells what the process is doing while there is no store, such as a download.
/// Throws Error if it cannot listen.
std::unique_ptr<Server> start_server(const AccessControl& access, const Subject& subject,
                                     std::function<std::string()> progress);

}  // namespace wikicrawl::web
