#include "url/url.h"

#include "base/error.h"
#include "base/strings.h"
#include "url/host.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kSlashes = "/\\";

bool is_slash(char c) { return c == '/' || c == '\\'; }

std::string without_noise(std::string_view text) {
  const auto is_blank = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  std::string clean(before(text, "#"));
  std::erase_if(clean, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  return clean;
}

/// Removes the scheme from `rest` and returns it, or returns an empty string.
std::string take_scheme(std::string_view& rest) {
  if (rest.empty() || !is_alpha(rest[0])) return "";
  std::size_t end = 0;
  while (end < rest.size() && (is_alnum(rest[end]) || has(std::string_view("+-."), rest[end]))) ++end;
  if (end == rest.size() || rest[end] != ':') return "";
  std::string scheme = ascii_lower(rest.substr(0, end));
  rest.remove_prefix(end + 1);
  return scheme;
}

bool take_authority(std::string_view& rest, Url& url) {
  rest.remove_prefix(std::min(rest.find_first_not_of(kSlashes), rest.size()));
  std::string_view authority = rest.substr(0, rest.find_first_of("/\\?"));
  rest.remove_prefix(authority.size());
  authority.remove_prefix(authority.rfind('@') + 1);

  const std::size_t colon = authority.find(':', authority.starts_with('[') ? authority.find(']') : 0);
  auto host = parse_host(authority.substr(0, colon));
  if (!host) return false;
  url.host = std::move(*host);
  if (colon == std::string_view::npos || colon + 1 == authority.size()) return true;

  const auto port = parse_integer(authority.substr(colon + 1));
  if (!port || !is_digit(authority[colon + 1]) || *port > 65535) return false;
  if (*port != (url.scheme == "https" ? 443 : 80)) url.port = std::to_string(*port);
  return true;
}

/// Returns 1 for "." and 2 for "..", also when escaped; otherwise 0.
int count_dots(std::string_view segment) {
  if (segment.size() > 6 || !(segment.starts_with('.') || segment.starts_with('%'))) return 0;
  const std::string decoded = percent_decode(segment);
  return decoded == "." || decoded == ".." ? static_cast<int>(decoded.size()) : 0;
}

/// Appends segments to `path`, which is a folder without its trailing slash.
void append_segments(std::string& path, std::string_view segments) {
  for (bool last = false; !last;) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if(segments, is_slash) - segments.begin());
    const std::string_view segment = segments.substr(0, size);
    last = size == segments.size();
    if (!last) segments.remove_prefix(size + 1);

    const int dots = count_dots(segment);
    if (dots == 2 && !path.empty()) path.resize(path.rfind('/'));
    if (dots == 0 || last) path += '/';
    if (dots == 0) path += percent_encode(segment, "\"<>^`{}");
  }
}

std::optional<Url> parse_against(std::string_view text, const Url* base) {
  const std::string clean = without_noise(text);
  std::string_view rest = clean;
  Url url;
  url.scheme = take_scheme(rest);
  if (url.scheme.empty() && base != nullptr) url.scheme = base->scheme;
  if (url.scheme != "http" && url.scheme != "https") return std::nullopt;

  const bool names_host = rest.size() >= 2 && is_slash(rest[0]) && is_slash(rest[1]);
  const bool relative = base != nullptr && base->scheme == url.scheme && !names_host;
  if (relative) {
    url.host = base->host;
    url.port = base->port;
  } else if (!take_authority(rest, url)) {
    return std::nullopt;
  }

  std::string_view path = before(rest, "?");
  if (path.size() < rest.size()) url.query = percent_encode(rest.substr(path.size() + 1), "\"<>'");
  if (relative && path.empty()) {
    url.path = base->path;
    if (!url.query) url.query = base->query;
    return url;
  }
  if (!path.empty() && is_slash(path[0])) {
    path.remove_prefix(1);
  } else if (relative) {
    url.path = base->path.substr(0, base->path.rfind('/'));
  }
  append_segments(url.path, path);
  return url;
}

}  // namespace

std::optional<Url> Url::parse(std::string_view text) { return parse_against(text, nullptr); }

std::optional<Url> Url::resolve(std::string_view reference) const { return parse_against(reference, this); }

std::string Url::authority() const { return port.empty() ? host : host + ":" + port; }

std::string Url::origin() const { return scheme + "://" + authority(); }

std::string Url::target() const { return query ? path + "?" + *query : path; }

std::string Url::str() const {
  constexpr std::size_t kSpare = 32;  // For the separators, and for a title that is appended.
  std::string text;
  text.reserve(host.size() + path.size() + (query ? query->size() : 0) + kSpare);
  text.append(scheme).append("://").append(host);
  if (!port.empty()) text.append(":").append(port);
  text += path;
  if (query) text.append("?").append(*query);
  return text;
}

std::vector<QueryParameter> Url::parameters() const {
  std::vector<QueryParameter> parameters;
  if (!query) return parameters;
  for (const std::string_view pair : tokens(*query, "&")) {
    const std::string spaced = replace_all(pair, "+", " ");
    parameters.push_back({percent_decode(before(spaced, "=")), percent_decode(after(spaced, "="))});
  }
  return parameters;
}

Url Url::normalised() const {
  Url url{scheme, host, port, normalise_escapes(path), std::nullopt};
  if (query && !query->empty()) url.query = normalise_escapes(*query);
  return url;
}

Url require_url(std::string_view text, std::string_view option) {
  const auto url = Url::parse(text);
  if (!url)
    fail_option(option, fmt::format("'{}' is not an http or https URL", text),
                "Write it like https://example.org/wiki/Page.");
  return url->normalised();
}

}  // namespace wikicrawl
