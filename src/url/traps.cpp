#include "url/traps.h"

#include "base/strings.h"
#include "base/tables.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kMaxSegments = 24;
constexpr std::ptrdiff_t kMaxRepeats = 3;

/// Returns the words of the rows named `row_name`, each mapped to its kind of trap if the row gives one.
const StringMap<std::string_view>& words(std::string_view row_name) {
  static const auto table = [] {
    StringMap<StringMap<std::string_view>> rows;
    for (const TableRow& row : read_table("traps.tsv")) {
      const bool has_kind = row[0] == "parameter" || row[0] == "segment";
      for (const std::string_view word : std::span(row).subspan(has_kind ? 2 : 1)) {
        rows[std::string(row[0])].emplace(word, row[1]);
      }
    }
    return rows;
  }();
  return table.find(row_name)->second;
}

std::string_view kind_of(std::string_view row_name, std::string_view word) {
  const auto found = words(row_name).find(word);
  return found == words(row_name).end() ? std::string_view{} : found->second;
}

/// Returns whether the text is like 2026-01, 2026-01-31 or 2026/01.
bool is_date(std::string_view text) {
  const auto parts = tokens(text, "-/");
  return parts.size() >= 2 && parts.size() <= 3 && parts[0].size() == 4 && parts[1].size() <= 2 &&
         std::ranges::all_of(parts,
                             [](std::string_view part) { return std::ranges::all_of(part, is_digit); });
}

std::string_view trap_in_query(const Url& url) {
  for (const QueryParameter& parameter : url.parameters()) {
    const std::string name = ascii_lower(parameter.name);
    const std::string value = ascii_lower(parameter.value);
    if (words("action").contains(name) && !words("view").contains(value)) {
      return value == "login" ? "login" : "edit or history";
    }
    if (const auto kind = kind_of("parameter", name); !kind.empty()) return kind;
    if (const auto kind = kind_of("parameter", std::string(name).append("=").append(value)); !kind.empty())
      return kind;
    if (is_date(value) && name != "title" && name != "id") return "calendar";
    if (value.starts_with("special:")) return contains(value, "login") ? "login" : "special page";
  }
  return {};
}

std::string_view trap_in_path(const Url& url) {
  const std::string path = ascii_lower(percent_decode(url.path));
  const auto segments = tokens(path, "/");
  if (segments.size() > kMaxSegments) return "self-repeating";
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const std::string_view stem = before(segments[i], ".");
    const bool last = i + 1 == segments.size();
    if (const auto kind = kind_of("segment", stem); !kind.empty()) return kind;
    if (stem.starts_with("special:")) return contains(stem, "login") ? "login" : "special page";
    if (words("verb").contains(url.query ? stem : segments[i]) &&
        (last ? i >= 2 || url.query : i == 0 && stem != "history")) {
      return "edit or history";
    }
    const bool number_follows = last ? url.query && std::ranges::any_of(*url.query, is_digit)
                                     : std::ranges::none_of(before(segments[i + 1], "."), is_alpha);
    if (number_follows && words("calendar").contains(stem) &&
        (stem != "events" || last || segments[i + 1].size() >= 4)) {
      return "calendar";
    }
    if (std::ranges::count(segments, segments[i]) > kMaxRepeats) return "self-repeating";
  }
  return {};
}

}  // namespace

bool is_session_parameter(std::string_view name) { return words("session").contains(ascii_lower(name)); }

Url without_session(Url url) {
  if (contains(url.path, ";") && is_session_parameter(before(after(url.path, ";"), "="))) {
    url.path.resize(url.path.find(';'));
  }
  if (!url.query) return url;
  Strings kept;
  for (const std::string_view pair : split(*url.query, '&')) {
    if (!is_session_parameter(before(pair, "="))) kept.emplace_back(pair);
  }
  url.query = kept.empty() ? std::nullopt : std::optional(join(kept, "&"));
  return url;
}

std::optional<std::string> find_trap(const Url& url) {
  std::string_view kind = trap_in_query(url);
  if (kind.empty()) kind = trap_in_path(url);
  if (kind.empty()) return std::nullopt;
  return std::string(kind.starts_with('e') ? "an " : "a ").append(kind).append(" link");
}

bool is_login_url(const Url& url) {
  const auto starts_single_sign_on = [&](const QueryParameter& parameter) {
    return has(Strings{"redirect_uri", "response_type", "SAMLRequest"}, parameter.name) ||
           contains(url.path, "/oauth2/");
  };
  return trap_in_query(url) == "login" || trap_in_path(url) == "login" ||
         std::ranges::any_of(url.parameters(), starts_single_sign_on);
}

bool names_a_file(const Url& url) {
  const std::size_t dot = url.path.rfind('.');
  return dot != std::string::npos && words("file").contains(ascii_lower(url.path.substr(dot + 1)));
}

}  // namespace wikicrawl
