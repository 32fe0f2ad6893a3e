#include "web/access_control.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>

#include "base/error.h"
#include "url/host.h"
#include "url/url.h"

namespace wikicrawl::web {
namespace {

constexpr std::size_t kShortestToken = 16;

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.begin()), static_cast<int>(text.size()));
  bytes.resize(static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, size - std::ranges::count(text, '='))));
  return bytes;
}

}  // namespace

AccessControl::AccessControl(std::string_view listen, std::string_view token, Strings allowed_hosts)
    : token_(trim(token)), allowed_hosts_(std::move(allowed_hosts)) {
  const std::size_t colon = listen.rfind(':');
  const auto port = parse_integer(listen.substr(colon + 1));
  const auto host =
      parse_host(colon == std::string_view::npos || colon == 0 ? "127.0.0.1" : listen.substr(0, colon));
  if (!host || !port || *port < 0 || *port > 65535)
    fail_option("listen", fmt::format("'{}' is not a valid address", listen),
                "Write it like 127.0.0.1:8080.");
  host_ = *host;
  port_ = static_cast<int>(*port);
  if (token_.size() < kShortestToken && (!token_.empty() || !is_loopback(host_))) {
    fail_option("listen",
                fmt::format("{} needs a token of at least {} characters{}", listen, kShortestToken,
                            is_loopback(host_) ? ", or none" : ", as other machines can reach it"),
                "Set WIKICRAWL_TOKEN, such as to the output of 'openssl rand -hex 16'.");
  }
  for (std::string& name : allowed_hosts_) name = parse_host(before(name, ":")).value_or("");
}

bool AccessControl::knows_host(std::string_view host_header) const {
  const auto url = host_header.find_first_of("/@\\?#") == std::string_view::npos
                       ? Url::parse("http://" + std::string(host_header))
                       : std::nullopt;
  if (!url) return false;
  return is_loopback(url->host) || url->host == host_ || has(allowed_hosts_, url->host) ||
         (!is_loopback(host_) && is_ip_address(url->host));
}

bool AccessControl::admits(std::string_view authorization_header) const {
  if (token_.empty()) return true;
  const std::string scheme = ascii_lower(before(authorization_header, " "));
  std::string given(trim(after(authorization_header, " ")));
  if (scheme == "basic") given = std::string(after(from_base64(given), ":"));
  return (scheme == "basic" || scheme == "bearer") && given.size() == token_.size() &&
         CRYPTO_memcmp(given.data(), token_.data(), token_.size()) == 0;
}

}  // namespace wikicrawl::web
