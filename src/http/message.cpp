#include "http/message.h"

#include <curl/curl.h>

#include "base/strings.h"

namespace wikicrawl {
std::optional<std::int64_t> parse_http_date(std::string_view text) {
  const std::time_t time = curl_getdate(std::string(text).c_str(), nullptr);
  return time < 0 ? std::nullopt : std::optional<std::int64_t>(time);
}

std::string_view Response::header(std::string_view name) const {
  const auto found = std::ranges::find(headers, name, &Header::name);
  return found == headers.end() ? std::string_view{} : found->value;
}

std::vector<SetCookie> Response::cookies() const {
  std::vector<SetCookie> cookies;
  for (const auto& [name, line] : headers) {
    if (name != "set-cookie") continue;
    const std::string_view value = trim(after(before(line, ";"), "="));
    cookies.push_back(
        {std::string(trim(before(line, "="))), value.empty() || value == "deleted"});  // As PHP does it.
  }
  return cookies;
}

bool Response::is_redirect() const {
  return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

bool Response::may_be_html() const {
  const std::string type = ascii_lower(trim(before(header("content-type"), ";")));
  return type.empty() || type == "text/html" || type == "application/xhtml+xml";
}

bool Response::is_compressed() const {
  const std::string coding = ascii_lower(header("content-encoding"));
  return contains(coding, "gzip") || contains(coding, "compress") || coding == "deflate" || coding == "br" ||
         coding == "zstd";
}

std::optional<std::int64_t> Response::date() const { return parse_http_date(header("date")); }

Inflated Response::decoded_body(std::size_t limit) const {
  if (!is_compressed() || body.empty()) return {Inflated::Status::Ok, body};
  const std::string coding = ascii_lower(header("content-encoding"));
  return (coding == "br" ? unbrotli : coding == "zstd" ? unzstd : inflate)(body, limit);
}

std::optional<Seconds> Response::retry_after(std::int64_t unix_time) const {
  const std::string_view value = header("retry-after");
  if (const auto seconds = parse_number(value)) {
    return *seconds < 0 ? std::nullopt : std::optional<Seconds>(*seconds);
  }
  const auto until = parse_http_date(value);
  if (!until) return std::nullopt;
  return Seconds(std::max<std::int64_t>(0, *until - date().value_or(unix_time)));
}

std::string Response::summary() const {
  return error == FetchError::None ? "HTTP " + std::to_string(status) : error_text;
}

}  // namespace wikicrawl
