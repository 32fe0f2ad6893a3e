#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wikicrawl {

/// Returns the WHATWG host parser: a lower-case ASCII domain, a dotted IPv4 address, or [IPv6].
std::optional<std::string> parse_host(std::string_view text);

/// Returns whether a host, as parse_host() gives it, is localhost or a subdomain of it, in 127.0.0.0/8, or
/// [::1].
bool is_loopback(std::string_view host);

/// Takes a parsed host or a socket's address. True for loopback, private, link-local and other addresses that
/// are not on the public internet; false for any domain name except localhost's.
bool is_private_address(std::string_view host);
bool is_ip_address(std::string_view host);

/// Returns the host without the labels "www" and "m", which are only aliases of the same site.
std::string bare_host(std::string_view host);

}  // namespace wikicrawl
