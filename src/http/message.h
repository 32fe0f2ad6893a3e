#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/clock.h"
#include "base/compression.h"
#include "url/url.h"

namespace wikicrawl {

/// The size limit of a response body, both before and after decompression.
inline constexpr std::size_t kMaxBodyBytes = std::size_t{32} << 20U;

/// How many redirects in a row are followed, to a page or a download.
inline constexpr std::uint32_t kMaxHops = 10;

/// Reads a date of HTTP, or of RSS.
std::optional<std::int64_t> parse_http_date(std::string_view text);

using RequestId = std::uint64_t;

class CookieJar;
struct Response;

struct Request {
  RequestId id = 0;
  Url url;
  bool html_only = false;  ///< Leave the body unread if it is of another type.
  std::size_t max_bytes = kMaxBodyBytes;
  std::vector<std::string> headers;  ///< Extra headers, as "Name: value".
  bool public_only = false;          ///< Refuse addresses for which is_private_address() is true.
  std::function<bool()> may_send;    ///< If set, checked just before the request is sent.
  std::string form{};                ///< If it is not empty, the request is a POST of it.
  /// If set, it gets the body of a 2xx response in pieces, and returns false to give up. There is then no
  /// limit on the size, and the timeout is for a stall.
  std::function<bool(const Response& head, std::string_view piece)> take_body{};
  std::shared_ptr<CookieJar> cookies{};  ///< Without it, none are sent or kept.
};

struct Header {
  std::string name;  ///< In lower case.
  std::string value;
};

struct SetCookie {
  std::string name;
  bool is_deleted = false;
};

enum class FetchError : std::uint8_t { None, Network, Certificate, TooLarge, PrivateAddress };

struct Response {
  RequestId id = 0;
  FetchError error = FetchError::None;
  std::string error_text;
  int status = 0;
  std::vector<Header> headers;
  std::string body;     ///< As received, so possibly still compressed.
  std::string address;  ///< The server's IP address; empty if none responded, or behind a proxy.

  /// Returns the first header of this lower-case name, or an empty string.
  [[nodiscard]] std::string_view header(std::string_view name) const;
  [[nodiscard]] std::vector<SetCookie> cookies() const;
  [[nodiscard]] bool is_success() const { return status >= 200 && status < 300; }
  [[nodiscard]] bool is_redirect() const;
  /// Returns whether the Content-Type is HTML's, or missing.
  [[nodiscard]] bool may_be_html() const;
  [[nodiscard]] bool is_compressed() const;
  [[nodiscard]] Inflated decoded_body(std::size_t limit = kMaxBodyBytes) const;
  /// Returns the Date header: the time by the site's clock.
  [[nodiscard]] std::optional<std::int64_t> date() const;
  /// Returns the pause that Retry-After asks for. A date is taken relative to the response's Date header, so
  /// that a wrong local clock does no harm.
  [[nodiscard]] std::optional<Seconds> retry_after(std::int64_t unix_time) const;
  /// Returns "HTTP 503", or what went wrong with the transfer.
  [[nodiscard]] std::string summary() const;
};

}  // namespace wikicrawl
