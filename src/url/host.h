#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

/// The WHATWG host parser: a lower-case ASCII domain, a dotted IPv4 address, or [IPv6].
std::optional<std::string> parse_host(std::string_view text);

/// For a host as parse_host() gives it: localhost and its subdomains, 127.0.0.0/8 and [::1].
bool is_loopback(std::string_view host);

/// For such a host, or an address as a socket gives it. True for loopback, private, link-local and other
/// addresses that are not on the public internet; false for any name but localhost's.
bool is_private_address(std::string_view host);
bool is_ip_address(std::string_view host);

/// The host without the labels that only name another door to the same site: "www" and "m".
std::string bare_host(std::string_view host);

}  // namespace wikicrawl
