#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl::web {

/// Where the server listens, and which requests it accepts.
class AccessControl {
 public:
  /// `listen` is HOST:PORT or PORT. Throws a usage Error, also if it is not loopback and has no token.
  AccessControl(std::string_view listen, std::string_view token, Strings allowed_hosts);

  /// In URL form.
  [[nodiscard]] const std::string& host() const { return host_; }
  [[nodiscard]] int port() const { return port_; }

  /// Rejects unknown Host headers, to prevent DNS rebinding.
  [[nodiscard]] bool knows_host(std::string_view host_header) const;
  /// Accepts the token as a bearer token, or as the password of basic authentication.
  [[nodiscard]] bool admits(std::string_view authorization_header) const;

 private:
  std::string host_;
  int port_ = 0;
  std::string token_;
  Strings allowed_hosts_;
};

}  // namespace wikicrawl::web
