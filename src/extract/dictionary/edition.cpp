#include "extract/dictionary/edition.h"

#include <array>
#include <map>
#include <mutex>

#include "base/error.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kSelectorKeys =
    "example example-drop example-text field form-drop form-link form-mark form-table gender headword "
    "headword-forms ipa label-marks language-mark pos-mark relation-drop sense-drop translation-drop "
    "translation-title weak-form-mark";

constexpr std::string_view kOtherKeys =
    "accent accent-before-colon accent-follows also-for auxiliaries bare-forms conjugation-page "
    "empty-etymology error-heading "
    "etymology-follows examples-in form-drop-other-links form-heading form-joiner form-kind form-phrase "
    "form-pos "
    "forms-need-lang gloss-pos grammar-words hyphenation ipa-has-delimiters ipa-names label label-joiners "
    "label-limits label-phrase label-style label-templates labels-are-english language language-in-brackets "
    "language-levels "
    "language-name-prefix language-name-spelling language-or-code-in-brackets language-template no-etymology "
    "no-sense no-translation-sense not-a-form not-a-noun-form not-a-row not-a-table not-an-accent not-ipa "
    "pos "
    "pos-by-prefix pronunciation-follows pronunciation-under-language proper-noun-hint quotations-in-bullets "
    "relation scripts section sense-end senses-are-numbered senses-else-in senses-have-a-section senses-in "
    "split-page subpage subsenses-in-dl tag tags-in-heading template translations-need-lang "
    "translations-share-markup unsupported-title variant-heading";

/// Strips trailing numbers and punctuation, as in "Etymology 2" and "Bedeutungen:".
std::string heading_key(std::string_view heading) {
  if (const std::size_t open = heading.rfind(" (");
      open != std::string_view::npos && heading.ends_with(')') && is_digit(heading[open + 2]))
    heading = heading.substr(0, open);
  while (!heading.empty() && (is_digit(heading.back()) || has(std::string_view(" .:"), heading.back()))) {
    heading.remove_suffix(1);
  }
  return fold_case(heading);
}

SectionRole role_named(std::string_view name) {
  constexpr std::array<std::string_view, 11> kNames{
      "",          "other",        "pronunciation", "inflection", "senses", "grammar",
      "etymology", "translations", "hyphenation",   "examples",   "labels"};
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end())
    fail(fmt::format("an edition's table names the unknown section role '{}'", name));
  return static_cast<SectionRole>(found - kNames.begin());
}

template <typename Value>
const Value& value_or_empty(const StringMap<Value>& map, std::string_view key) {
  static const Value empty{};
  const auto found = map.find(key);
  return found == map.end() ? empty : found->second;
}

}  // namespace

const std::vector<Edition>& Edition::all() {
  static const std::vector<Edition> editions = [] {
    std::vector<Edition> list;
    for (const EmbeddedFile& file : embedded_files()) {
      const std::string_view code = before(after(file.name, "editions/"), ".");
      if (!code.empty()) list.emplace_back(std::string(code), read_table(file.name));
    }
    return list;
  }();
  return editions;
}

const Edition* Edition::of_language(std::string_view tag) {
  const std::string_view code = before(tag, "-");
  const auto found = std::ranges::find_if(all(), [&](const Edition& edition) {
    return edition.code() == code || has(edition.values("also-for"), code);
  });
  return found == all().end() ? nullptr : &*found;
}

const Edition* Edition::of_wiktionary(std::string_view tag) {
  if (const Edition* own = of_language(tag)) return own;
  const std::string code(before(tag, "-"));
  if (code.size() < 2 || code.size() > 3) return nullptr;
  static const std::vector<TableRow> rows = read_table("general_edition.tsv");
  static std::map<std::string, Edition> general;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return &general.try_emplace(code, code, rows, true).first->second;
}

Edition::Edition(std::string code, const std::vector<TableRow>& rows, bool is_general)
    : code_(std::move(code)), is_general_(is_general) {
  for (const TableRow& row : rows) add_row(row);
  for (const TableRow& row : read_table("every_edition.tsv")) add_row(row);
}

void Edition::add_row(const TableRow& row) {
  static const auto selector_keys = tokens(kSelectorKeys, " ");
  static const auto other_keys = tokens(kOtherKeys, " ");
  const std::string key(row[0]);
  if (!has(selector_keys, key) && !has(other_keys, key))
    fail(fmt::format("the table of the edition '{}' has the unknown key '{}'", code_, key));
  const auto cells = std::span(row).subspan(1);
  TableRow& values = values_[key];
  values.insert(values.end(), cells.begin(), cells.end());
  rows_[key].emplace_back(cells.begin(), cells.end());
  if (has(selector_keys, key)) return selectors_[key].add(cells);
  if (key.ends_with("template")) return;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string folded = fold_case(cells[i]);
    folded_cells_.emplace(cells[i].begin(), folded);
    folded_values_[key].push_back(folded);
    if (i == 0) continue;
    if (key == "pos" || key == "form-pos")
      parts_of_speech_[folded] = {std::string(cells[0]),
                                  key == "pos" ? FormKind::None : FormKind::Inflection};
    if (key == "section") roles_[folded] = role_named(cells[0]);
    if (key == "relation") roles_[folded] = SectionRole::Relation;
    if (key == "relation") relations_[folded] = cells[0];
    if (key == "pos" || key == "form-pos" || key == "section" || key == "relation")
      usual_headings_.emplace(folded, cells[1]);
    if (key == "label") labels_[folded] = cells[0];
    if (key == "accent") accents_[folded] = cells[0];
    if (key == "language") languages_[folded] = cells[0];
    if (key == "tag") grammar_.add(folded, tags_named(cells[0]));
  }
}

std::span<const std::string_view> Edition::values(std::string_view key) const {
  return value_or_empty(values_, key);
}

std::span<const TableRow> Edition::rows(std::string_view key) const { return value_or_empty(rows_, key); }

const html::Selectors& Edition::selectors(std::string_view key) const {
  return value_or_empty(selectors_, key);
}

bool Edition::mentions(std::string_view key, std::string_view text) const {
  if (!flag(key)) return false;
  const std::string folded = fold_case(text);
  return std::ranges::any_of(value_or_empty(folded_values_, key),
                             [&](const std::string& phrase) { return contains_words(folded, phrase); });
}

bool Edition::starts_with_any(std::string_view key, std::string_view text) const {
  if (!flag(key)) return false;
  const std::string folded = fold_case(text);
  return std::ranges::any_of(value_or_empty(folded_values_, key),
                             [&](const std::string& phrase) { return folded.starts_with(phrase); });
}

std::optional<PartOfSpeech> Edition::listed_part_of_speech(std::string_view folded) const {
  while (!folded.empty()) {
    if (const auto found = parts_of_speech_.find(folded); found != parts_of_speech_.end())
      return found->second;
    const std::size_t cut = folded.find_last_of(" ,.;(");
    if (!flag("pos-by-prefix") || cut == std::string_view::npos) break;
    folded = folded.substr(0, cut);
  }
  return std::nullopt;
}

std::optional<PartOfSpeech> Edition::part_of_speech(std::string_view heading) const {
  const std::string key = heading_key(heading);
  std::optional<PartOfSpeech> found = listed_part_of_speech(key);
  for (const std::string& prefix : value_or_empty(folded_values_, "form-heading")) {
    if (found || !key.starts_with(prefix)) continue;
    found = listed_part_of_speech(std::string_view(key).substr(prefix.size()));
    if (found) found->form = FormKind::Inflection;
  }
  if (!found && starts_with_any("error-heading", key)) found = {"other", FormKind::Error};
  if (!found && starts_with_any("variant-heading", key)) found = {"other", FormKind::Variant};
  if (found && found->name == "noun" && mentions("proper-noun-hint", key)) found->name = "proper-noun";
  return found;
}

SectionRole Edition::role_of(std::string_view heading) const {
  return value_or_empty(roles_, heading_key(heading));
}

std::string_view Edition::label(std::string_view name) const {
  return value_or_empty(labels_, fold_case(name));
}

std::string_view Edition::relation_of(std::string_view heading) const {
  return value_or_empty(relations_, heading_key(heading));
}

std::string_view Edition::usual_heading(std::string_view heading) const {
  return value_or_empty(usual_headings_, fold_case(heading));
}

std::string_view Edition::accent(std::string_view name) const {
  std::string_view english = value_or_empty(accents_, fold_case(name));
  if (english.empty()) english = label(name);
  return english.empty() ? name : english;
}

std::string Edition::language_code_of(std::string_view name) const {
  std::string code(value_or_empty(languages_, fold_case(name)));
  if (code.empty()) code = language_code(name, code_);
  for (const std::string_view prefix : values("language-name-prefix")) {
    if (code.empty() && name.starts_with(prefix)) code = language_code(name.substr(prefix.size()), code_);
  }
  for (const TableRow& row : rows("language-name-spelling")) {
    if (code.empty()) code = language_code(replace_all(name, row.at(1), row.at(2)), row[0]);
  }
  return code;
}

std::string Edition::language_of_code(std::string_view code) const {
  if (const std::string_view own = value_or_empty(languages_, code); !own.empty()) return std::string(own);
  const std::string tag = normalise_language_tag(code);
  if (before(tag, "-").size() > 3) return "";
  return tag.size() == 3 ? shortest_language_code(tag) : tag;
}

bool contains_words(std::string_view text, std::string_view phrase) {
  const auto joins_word = [](char32_t c) { return is_letter(c) && !is_written_without_spaces(c); };
  for (std::size_t at = text.find(phrase); at != std::string_view::npos; at = text.find(phrase, at + 1)) {
    if (!joins_word(last_code_point(text.substr(0, at))) &&
        !joins_word(first_code_point(text.substr(at + phrase.size())))) {
      return true;
    }
  }
  return false;
}

Strings part_of_speech_names() {
  Strings names;
  for (const Edition& edition : Edition::all()) {
    for (const TableRow& row : edition.rows("pos")) add_once(names, row[0]);
  }
  return names;
}

}  // namespace wikicrawl
