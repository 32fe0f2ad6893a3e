#include "wikitext/language.h"

#include <unicode/casemap.h>
#include <unicode/plurrule.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "base/tables.h"
#include "text/icu.h"
#include "text/languages.h"
#include "text/unicode.h"
#include "wikitext/vocabulary.h"

namespace wikicrawl::wikitext {
namespace {

using Rows = std::map<std::string_view, TableRow>;

Rows rows_by_code(std::string_view table) {
  Rows rows;
  for (TableRow& row : read_table(table)) rows.emplace(row[0], std::move(row));
  return rows;
}

const Rows& language_rows() {
  static const Rows rows = rows_by_code("wiki_languages.tsv");
  return rows;
}

std::pair<std::string_view, std::string_view> split_first(std::string_view text) {
  std::size_t end = 0;
  if (!text.empty()) next_code_point(text, end);
  return {text.substr(0, end), text.substr(end)};
}

/// Changes the case without normalising, as modules work on decomposed text.
std::string change_case(std::string_view text, void (*change)(const char*, std::uint32_t, icu::StringPiece,
                                                              icu::ByteSink&, icu::Edits*, UErrorCode&)) {
  std::string changed;
  icu::StringByteSink sink(&changed);
  UErrorCode status = U_ZERO_ERROR;
  change("", 0, piece(text), sink, nullptr, status);
  check_icu(status, "change the case of text");
  return changed;
}

bool has_dotless_i(std::string_view code) { return code == "tr" || code == "az"; }

}  // namespace

const Language& Language::of(std::string_view code) {
  static std::mutex mutex;
  static StringMap<Language> languages;
  // Wiki code can make up any number of codes.
  const std::string_view known = is_known(code)                ? code
                                 : is_known(before(code, "-")) ? before(code, "-")
                                                               : "en";
  const std::scoped_lock lock(mutex);
  return languages.try_emplace(std::string(known), std::string(known)).first->second;
}

const std::vector<std::string_view>& Language::all_codes() {
  static const std::vector<std::string_view> codes = [] {
    std::vector<std::string_view> all;
    for (const auto& [code, row] : language_rows()) all.push_back(code);
    return all;
  }();
  return codes;
}

bool Language::is_known(std::string_view code) { return language_rows().contains(code); }

Language::Language(std::string code) : code_(std::move(code)) {
  static const Rows namespace_rows = rows_by_code("namespaces.tsv");
  if (const auto row = namespace_rows.find(code_); row != namespace_rows.end()) {
    for (const std::string_view fallback : tokens(row->second.at(1), ",")) add_once(fallbacks_, fallback);
  }
  own_fallbacks_ = fallbacks_;
  if (code_ != "en") add_once(fallbacks_, "en");
  Strings chain = fallbacks_;
  chain.insert(chain.begin(), code_);
  for (const std::string& each : chain) {
    const auto row = language_rows().find(each);
    for (const std::string_view cell : row != language_rows().end() ? std::span(row->second).subspan(1)
                                                                    : std::span<const std::string_view>()) {
      if (cell[0] == '=' || cell[0] == '~') {
        const std::size_t equals = cell.find('=', 2);
        for (const std::string_view spelling : split(cell.substr(equals + 1), '|'))
          magic_words_.add(cell.substr(1, equals - 1), spelling, cell[0] == '=');
      } else {
        facts_[std::string(before(cell, "="))].push_back(after(cell, "="));
      }
    }
  }
  for (const TableRow& row : vocabulary_rows("function-alias")) {
    for (const std::string_view name : std::span(row).subspan(1))
      magic_words_.add(row[0], name, !name.starts_with('#'));
  }
}

std::string_view Language::fact(std::string_view key) const {
  const auto found = facts_.find(key);
  return found == facts_.end() ? std::string_view() : found->second.front();
}

std::string_view Language::item(std::string_view key, std::size_t index) const {
  const auto found = facts_.find(key);
  for (const std::string_view list : found == facts_.end() ? TableRow() : found->second) {
    if (const auto items = split(list, '|'); index < items.size() && !items[index].empty())
      return items[index];
  }
  return {};
}

std::string Language::group_digits(std::string_view digits) const {
  const auto least = static_cast<std::size_t>(3 + parse_integer(fact("grouping")).value_or(1));
  if (digits.size() < least) return std::string(digits);
  const std::string_view separator = fact("group").empty() ? "," : fact("group");
  std::string grouped;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) grouped += separator;
    grouped += digits[i];
  }
  return grouped;
}

std::string Language::format_number(std::string_view text, bool with_groups) const {
  static constexpr ByteSet kDigits("0123456789");
  std::string formatted;
  while (!text.empty()) {
    const std::string_view other = text.substr(0, kDigits.span(text, false));
    text.remove_prefix(other.size());
    const bool is_negative = !text.empty() && other == "-" && formatted.empty();
    formatted += is_negative ? "−" : other;
    const std::string_view whole = text.substr(0, kDigits.span(text));
    formatted += with_groups && !other.ends_with('.') ? group_digits(whole) : std::string(whole);
    text.remove_prefix(whole.size());
    if (text.size() < 2 || text[0] != '.' || !is_digit(text[1])) continue;
    const std::string_view fraction = text.substr(1, kDigits.span(text.substr(1)));
    formatted.append(with_groups && !fact("decimal").empty() ? fact("decimal") : ".").append(fraction);
    text.remove_prefix(1 + fraction.size());
  }
  if (fact("digits").empty()) return formatted;
  std::string local;
  for (const char c : formatted)
    local += is_digit(c) ? item("digits", static_cast<std::size_t>(c - '0')) : std::string_view(&c, 1);
  return local;
}

std::string Language::parse_formatted_number(std::string_view text) const {
  std::string plain =
      replace_all(replace_all(text, "−", "-"), fact("group").empty() ? "," : fact("group"), "");
  if (!fact("decimal").empty()) plain = replace_all(plain, fact("decimal"), ".");
  for (std::size_t digit = 0; digit < 10 && !item("digits", digit).empty(); ++digit)
    plain = replace_all(plain, item("digits", digit), std::to_string(digit));
  return plain;
}

std::size_t Language::plural_form(double number, std::size_t count) const {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::PluralRules> rules(icu::PluralRules::forLocale(locale_for(code_), status));
  check_icu(status, "read plural rules");
  const icu::UnicodeString own = rules->select(number);
  std::size_t index = 0;
  for (const char* category : {"zero", "one", "two", "few", "many"}) {
    if (own == category) break;
    index += rules->isKeyword(category) != 0 ? 1 : 0;
  }
  return std::min(index, count - 1);
}

std::string Language::upper_case(std::string_view text) {
  return change_case(text, icu::CaseMap::utf8ToUpper);
}

std::string Language::lower_case(std::string_view text) {
  return all_ascii(text) ? ascii_lower(text) : change_case(text, icu::CaseMap::utf8ToLower);
}

std::string Language::upper_case_first(std::string_view text) const {
  const auto [first, rest] = split_first(text);
  return (first == "i" && has_dotless_i(code_) ? "İ" : upper_case(first)).append(rest);
}

std::string Language::lower_case_first(std::string_view text) const {
  const auto [first, rest] = split_first(text);
  return (first == "I" && has_dotless_i(code_) ? "ı" : lower_case(first)).append(rest);
}

std::string name_of_language(std::string_view code, std::string_view named_in) {
  if (!named_in.empty() && !normalise_language_tag(code).empty()) {
    if (std::string name = language_name(code, normalise_language_tag(named_in).empty() ? "en" : named_in);
        name != code)
      return name;
  }
  return Language::is_known(code) ? std::string(Language::of(code).fact("name")) : "";
}

std::string bcp47_code(std::string_view code) {
  const std::string lower = ascii_lower(code);
  for (const std::string_view pair : vocabulary_rows("bcp47").front()) {
    if (before(pair, "=") == lower) return std::string(after(pair, "="));
  }
  Strings subtags;
  for (const std::string_view subtag : split(lower, '-')) {
    const bool keeps_case = subtags.empty() || has(subtags, "x");
    subtags.push_back(!keeps_case && subtag.size() == 2   ? Language::upper_case(subtag)
                      : !keeps_case && subtag.size() == 4 ? capitalised(subtag)
                                                          : std::string(subtag));
  }
  return join(subtags, "-");
}

}  // namespace wikicrawl::wikitext
