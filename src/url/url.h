#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wikicrawl {

struct QueryParameter {
  std::string name;
  std::string value;
};

/// An http or https URL, parsed as the WHATWG URL standard says. The fragment and any credentials
/// are dropped, as neither is ever sent.
struct Url {
  std::string scheme;
  std::string host;
  std::string port;  ///< Empty for the scheme's default.
  std::string path;
  std::optional<std::string> query;

  /// Parses an http or https URL. Nothing for an invalid one and for any other scheme.
  static std::optional<Url> parse(std::string_view text);
  [[nodiscard]] std::optional<Url> resolve(std::string_view reference) const;

  /// Returns "host" or "host:port". URLs with the same authority are on one site.
  [[nodiscard]] std::string authority() const;
  [[nodiscard]] std::string origin() const;
  /// Returns the path and the query.
  [[nodiscard]] std::string target() const;
  [[nodiscard]] std::string str() const;
  /// Returns the query's decoded parameters, with `+` read as a space.
  [[nodiscard]] std::vector<QueryParameter> parameters() const;

  /// Returns the canonical form: escapes normalised, and no empty query.
  [[nodiscard]] Url normalised() const;
  /// Returns this path and query, with the scheme, host and port of `site`.
  [[nodiscard]] Url on_origin_of(const Url& site) const {
    return {site.scheme, site.host, site.port, path, query};
  }

  bool operator==(const Url&) const = default;
};

/// Parses and normalises a URL that a user gave. Throws a usage Error if it is invalid.
Url require_url(std::string_view text, std::string_view option = {});

}  // namespace wikicrawl
