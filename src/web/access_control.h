#pragma once

#include <string>
#include <string_view>

#include "base/strings.h"

namespace wikicrawl::web {

/// Where the server listens, and whom it answers.
class AccessControl {
 public:
  /// `listen` is HOST:PORT or PORT. Throws a usage Error, also if it is not loopback and has no token.
  AccessControl(std::string_view listen, std::string_view token, Strings allowed_hosts);

  /// As a URL writes it.
  [[nodiscard]] const std::string& host() const { return host_; }
  [[nodiscard]] int port() const { return port_; }

  /// A name that nobody chose may be another site's, which has been pointed at this address.
  [[nodiscard]] bool knows_host(std::string_view host_header) const;
  /// The token comes as a bearer's, or as the password of basic authentication.
  [[nodiscard]] bool admits(std::string_view authorization_header) const;

 private:
  std::string host_;
  int port_ = 0;
  std::string token_;
  Strings allowed_hosts_;
};

}  // namespace wikicrawl::web
