#include "engines/mediawiki/wikimedia.h"

#include <algorithm>

#include "base/tables.h"

namespace wikicrawl::mediawiki {
namespace {

const TableRow* wikimedia_row(std::size_t column, std::string_view value) {
  static const std::vector<TableRow> rows = read_table("wikimedia_wikis.tsv");
  const auto found = std::ranges::find(rows, value, [&](const TableRow& row) { return row[column]; });
  return found == rows.end() ? nullptr : &*found;
}

void set_namespace_rule(NamespaceSettings& space, std::string_view key) {
  if (key == "subpages" || key == "no-subpages") space.has_subpages = key == "subpages";
  if (key == "capitals") space.capitalises_titles = true;
  if (key == "content") space.is_content = true;
  if (key == "page" || key == "index") space.canonical_name = key == "page" ? "Page" : "Index";
}

/// Returns the interwiki map of one of Wikimedia's wikis. `host` is like en.wiktionary.org. The prefixes of
/// other projects keep its language.
std::vector<Interwiki> interwikis_at(std::string_view host) {
  static const std::vector<TableRow> rows = read_table("wikimedia_interwikis.tsv");
  const auto names_language = [&](const TableRow& row) {
    return row[0] == "language" && row[1] == before(host, ".");
  };
  const bool has_language = std::ranges::any_of(rows, names_language);
  const std::string language(has_language ? before(host, ".") : "en");
  const std::string domain(has_language || host.starts_with('*') ? after(host, ".") : "wikipedia.org");
  std::vector<Interwiki> interwikis;
  for (const TableRow& row : rows) {
    std::string url(row[2]);
    if (row[0] == "language" || row[0] == "project")
      url = "https://" +
            (row[0] == "language" ? url.append(".").append(domain)
                                  : std::string(language).append(".").append(url)) +
            "/wiki/$1";
    interwikis.push_back({std::string(row[1]), std::move(url), row[0] != "other", row[0] == "language"});
  }
  return interwikis;
}

}  // namespace

std::optional<WikiSettings> wikimedia_settings(const Wiki& wiki, std::string_view database) {
  const std::string& host = wiki.layout.base.host;
  const TableRow* row = wikimedia_row(0, host);
  if (row == nullptr) row = wikimedia_row(1, database);
  if (row == nullptr) row = wikimedia_row(0, std::string("*.").append(after(host, ".")));
  if (row == nullptr) row = wikimedia_row(1, "*" + ascii_lower(wiki.site_name));
  if (row == nullptr) return std::nullopt;

  WikiSettings settings{.database = std::string((*row)[1].starts_with('*') ? "" : (*row)[1]),
                        .interwikis = interwikis_at((*row)[0])};
  const auto space = [&](std::string_view id) -> NamespaceSettings& {
    return settings.namespace_with(static_cast<int>(parse_integer(id).value_or(0)));
  };
  for (const std::string_view cell : std::span(*row).subspan(2)) {
    const std::string_view key = before(cell, "=");
    const std::string_view value = after(cell, "=");
    if (key == "alias") {
      space(before(value, "=")).aliases.emplace_back(after(value, "="));
    } else if (key == "name") {
      space(before(value, "=")).name = after(value, "=");
    } else if (key == "own") {
      for (Interwiki& interwiki : settings.interwikis)
        interwiki.is_own = has(split(value, ','), interwiki.prefix);
    } else {
      for (const std::string_view id : split(value, ',')) set_namespace_rule(space(id), key);
    }
  }
  return settings;
}

std::string wikimedia_database(std::string_view host) {
  const TableRow* row = wikimedia_row(0, host);
  return row != nullptr ? std::string((*row)[1]) : "";
}

}  // namespace wikicrawl::mediawiki
