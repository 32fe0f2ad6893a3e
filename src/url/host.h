#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

/// The WHATWG host parser: a lower-case ASCII domain, a dotted IPv4 address, or [IPv6].
std::optional<std::string> parse_host(std::string_view text);

/// For a host as parse_host() gives it: localhost and its subdomains, 127.0.0.0/8 and [::1].
bool is_loopback(std::string_view host);

/// The host without the labels that only name another door to the same site: "www" and "m".
std::string bare_host(std::string_view host);

}  // namespace wikicrawl
