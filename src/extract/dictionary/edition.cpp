#include "extract/dictionary/edition.h"

#include <array>

#include "base/error.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::array<std::string_view, 13> kSelectorKeys{
    "weak-form-mark", "headword",    "language-mark", "pos-mark",  "field",
    "sense-drop",     "label-marks", "form-mark",     "form-link", "ipa",
    "headword-forms", "form-table",  "form-drop"};

constexpr auto kOtherKeys = std::to_array<std::string_view>({"bare-forms",
                                                             "error-heading",
                                                             "form-drop-other-links",
                                                             "form-heading",
                                                             "form-joiner",
                                                             "form-kind",
                                                             "form-phrase",
                                                             "form-pos",
                                                             "forms-need-lang",
                                                             "gloss-pos",
                                                             "grammar-words",
                                                             "ipa-has-delimiters",
                                                             "label",
                                                             "label-joiners",
                                                             "label-phrase",
                                                             "label-style",
                                                             "labels-are-english",
                                                             "language-in-brackets",
                                                             "language-levels",
                                                             "language-name-prefix",
                                                             "language-template",
                                                             "no-sense",
                                                             "not-a-form",
                                                             "not-a-noun-form",
                                                             "not-a-row",
                                                             "not-a-table",
                                                             "not-forms",
                                                             "not-ipa",
                                                             "pos",
                                                             "pos-by-prefix",
                                                             "pronunciation-follows",
                                                             "proper-noun-hint",
                                                             "section",
                                                             "sense-end",
                                                             "senses-have-a-section",
                                                             "senses-in",
                                                             "split-page",
                                                             "subpage",
                                                             "template",
                                                             "unsupported-title",
                                                             "variant-heading"});

/// Strips trailing numbers and punctuation, as in "Etymology 2" and "Bedeutungen:".
std::string heading_key(std::string_view heading) {
  while (!heading.empty() && (is_digit(heading.back()) || has(std::string_view(" .:"), heading.back()))) {
    heading.remove_suffix(1);
  }
  return fold_case(heading);
}

SectionRole role_named(std::string_view name) {
  constexpr std::array<std::string_view, 6> kNames{"",           "other",  "pronunciation",
                                                   "inflection", "senses", "grammar"};
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) fail("an edition's table names the unknown section role '{}'.", name);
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
  const auto found = std::ranges::find(all(), before(tag, "-"), &Edition::code);
  return found == all().end() ? nullptr : &*found;
}

Edition::Edition(std::string code, const std::vector<TableRow>& rows) : code_(std::move(code)) {
  for (const TableRow& row : rows) {
    const std::string key(row[0]);
    if (!has(kSelectorKeys, key) && !has(kOtherKeys, key))
      fail("the table of the edition '{}' has the unknown key '{}'.", code_, key);
    const auto cells = std::span(row).subspan(1);
    TableRow& values = values_[key];
    values.insert(values.end(), cells.begin(), cells.end());
    rows_[key].emplace_back(cells.begin(), cells.end());
    if (has(kSelectorKeys, key)) selectors_[key].add(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      std::string folded = fold_case(cells[i]);
      if (i > 0 && (key == "pos" || key == "form-pos")) {
        parts_of_speech_[folded] = {std::string(cells[0]),
                                    key == "pos" ? FormKind::None : FormKind::Inflection};
      }
      if (i > 0 && key == "section") roles_[folded] = role_named(cells[0]);
      if (i > 0 && key == "label") labels_[folded] = cells[0];
      folded_cells_.emplace(cells[i].begin(), folded);
      folded_values_[key].push_back(std::move(folded));
    }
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

std::string Edition::language_code_of(std::string_view name) const {
  std::string code = language_code(name, code_);
  for (const std::string_view prefix : values("language-name-prefix")) {
    if (code.empty() && name.starts_with(prefix)) code = language_code(name.substr(prefix.size()), code_);
  }
  return code;
}

bool contains_words(std::string_view text, std::string_view phrase) {
  for (std::size_t at = text.find(phrase); at != std::string_view::npos; at = text.find(phrase, at + 1)) {
    if (!is_letter(last_code_point(text.substr(0, at))) &&
        !is_letter(first_code_point(text.substr(at + phrase.size())))) {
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
