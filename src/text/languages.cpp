#include "text/languages.h"

#include <mutex>

#include "base/tables.h"
#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kNative = "native";

const Strings& icu_codes() {
  static const Strings codes = [] {
    Strings all;
    for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code)
      all.emplace_back(*code);
    return all;
  }();
  return codes;
}

const std::vector<TableRow>& extra_names() {
  static const std::vector<TableRow> rows = read_table("languages.tsv");
  return rows;
}

std::string icu_name(const std::string& code, std::string_view named_in) {
  // ICU falls back to the process's locale for a language that it has no data for.
  const icu::Locale display = locale_for(named_in == kNative ? code : named_in);
  std::u16string name(128, u'\0');
  UErrorCode status = U_ZERO_ERROR;
  const int32_t size = uloc_getDisplayLanguage(code.c_str(), display.getName(), name.data(),
                                               static_cast<int32_t>(name.size()), &status);
  if (failed(status) || status == U_USING_DEFAULT_WARNING) return "";
  return to_utf8(icu::UnicodeString(name.data(), size));
}

/// From case-folded names in one language to codes.
const StringMap<std::string>& codes_by_name(std::string_view named_in) {
  static StringMap<StringMap<std::string>> indexes;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = indexes.try_emplace(std::string(named_in));
  if (!is_new) return entry->second;
  for (const TableRow& row : extra_names()) {
    for (const std::string_view name : std::span(row).subspan(1))
      entry->second.emplace(fold_case(name), row[0]);
  }
  for (const std::string& code : icu_codes())
    entry->second.emplace(fold_case(icu_name(code, named_in)), code);
  entry->second.erase("");
  return entry->second;
}

const TableRow* extra_row(std::string_view code) {
  const auto row = std::ranges::find(extra_names(), code, [](const TableRow& cells) { return cells[0]; });
  return row == extra_names().end() ? nullptr : &*row;
}

}  // namespace

std::string normalise_language_tag(std::string_view tag) {
  constexpr std::size_t kLongestTag = 35;
  std::string normal = ascii_lower(trim(tag));
  std::ranges::replace(normal, '_', '-');
  const bool shaped = normal.size() >= 2 && normal.size() <= kLongestTag && is_alpha(normal[0]) &&
                      std::ranges::all_of(normal, [](char c) { return is_alnum(c) || c == '-'; });
  return shaped ? normal : "";
}

bool language_matches(std::string_view tag, std::string_view wanted) {
  return tag.starts_with(wanted) && (tag.size() == wanted.size() || tag[wanted.size()] == '-');
}

std::string language_code(std::string_view name, std::string_view named_in) {
  const StringMap<std::string>& codes = codes_by_name(named_in);
  const auto found = codes.find(fold_case(trim(name)));
  return found == codes.end() ? "" : found->second;
}

std::string identify_language(std::string_view typed) {
  std::string tag = normalise_language_tag(typed);
  const std::string primary(before(tag, "-"));
  if (has(icu_codes(), primary) || extra_row(primary) != nullptr) return tag;
  for (const std::string_view named_in : {std::string_view("en"), kNative}) {
    if (std::string code = language_code(typed, named_in); !code.empty()) return code;
  }
  const auto by_three_letters = std::ranges::find_if(icu_codes(), [&](const std::string& code) {
    return !tag.empty() && tag == uloc_getISO3Language(code.c_str());
  });
  return by_three_letters == icu_codes().end() ? "" : *by_three_letters;
}

std::string shortest_language_code(std::string_view code) {
  return locale_for(normalise_language_tag(code)).getLanguage();
}

bool is_language_code(std::string_view code) {
  return code == "simple" || has(icu_codes(), code) || extra_row(code) != nullptr;
}

std::string language_name(std::string_view code, std::string_view named_in) {
  const std::string name = icu_name(normalise_language_tag(code), named_in);
  return name.empty() ? std::string(code) : name;
}

std::string english_language_name(std::string_view code) {
  const TableRow* row = extra_row(code);
  std::string name = code == "mul" ? "" : icu_name(std::string(code), "en");
  if (name.empty()) name = row != nullptr ? (*row)[1] : code;
  return name;
}

Strings language_names() {
  Strings names;
  for (const TableRow& row : extra_names()) names.emplace_back(row[1]);
  for (const std::string& code : icu_codes()) {
    add_once(names, icu_name(code, "en"));
    add_once(names, icu_name(code, kNative));
  }
  return names;
}

}  // namespace wikicrawl
