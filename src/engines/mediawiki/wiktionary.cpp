#include "engines/mediawiki/wiktionary.h"

#include "base/strings.h"
#include "base/tables.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

std::string comparable_name(std::string_view name) { return fold_case(to_nfc(name)); }

const Strings& edition_names() {
  static const Strings names = [] {
    Strings list;
    for (const TableRow& row : read_table("wiktionary_names.tsv")) list.push_back(comparable_name(row[0]));
    return list;
  }();
  return names;
}

bool has_whole_word(std::string_view text, std::string_view word) {
  const auto is_in_word = [](char32_t c) { return is_letter(c) || is_mark(c); };
  for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::string_view left = text.substr(0, at);
    const std::string_view right = text.substr(at + word.size());
    if ((left.empty() || !is_in_word(last_code_point(left))) &&
        (right.empty() || !is_in_word(first_code_point(right))))
      return true;
  }
  return false;
}

}  // namespace

bool is_wiktionary(std::string_view host, std::string_view site_name, std::string_view database) {
  if (has(split(host, '.'), "wiktionary")) return true;
  // Copies add a suffix, as in "enwiktionary_p".
  const auto is_edition = [](std::string_view part) { return part.ends_with("wiktionary"); };
  if (std::ranges::any_of(tokens(database, "_-"), is_edition)) return true;
  const std::string site = comparable_name(site_name);
  return std::ranges::any_of(edition_names(),
                             [&](const std::string& name) { return has_whole_word(site, name); });
}

}  // namespace wikicrawl
