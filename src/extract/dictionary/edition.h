#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "base/tables.h"
#include "extract/dictionary/tags.h"
#include "html/selector.h"

namespace wikicrawl {

/// How a sense relates to another word.
enum class FormKind : std::uint8_t { None, Inflection, Variant, Error };

struct PartOfSpeech {
  std::string name;
  FormKind form = FormKind::None;  ///< What the heading implies for all senses under it.
};

enum class SectionRole : std::uint8_t {
  Unknown,
  Other,
  Pronunciation,
  Inflection,
  Senses,
  Grammar,
  Etymology,
  Translations,
  Hyphenation,
  Examples,
  Labels,
  Relation
};

/// One edition of Wiktionary: a table under data/editions/, whose rows docs/entries.md explains.
class Edition {
 public:
  static const std::vector<Edition>& all();
  /// Returns the edition in this language, or null if it has no table.
  static const Edition* of_language(std::string_view tag);

  /// Returns the language's own table, else the general one. Null only without a language.
  static const Edition* of_wiktionary(std::string_view tag);

  Edition(std::string code, const std::vector<TableRow>& rows, bool is_general = false);

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] bool is_general() const { return is_general_; }
  [[nodiscard]] const GrammarWords& grammar() const { return grammar_; }
  [[nodiscard]] bool flag(std::string_view key) const { return values_.contains(key); }
  /// Returns the cells of all rows with this key.
  [[nodiscard]] std::span<const std::string_view> values(std::string_view key) const;
  /// Returns the rows with this key one by one, without the key.
  [[nodiscard]] std::span<const TableRow> rows(std::string_view key) const;
  [[nodiscard]] const html::Selectors& selectors(std::string_view key) const;

  /// Returns a cell of rows() in folded case.
  [[nodiscard]] std::string_view folded(std::string_view cell) const {
    return folded_cells_.at(cell.begin());
  }

  // These compare without regard to letter case.
  /// Returns whether the text holds one of the key's values as whole words.
  [[nodiscard]] bool mentions(std::string_view key, std::string_view text) const;
  [[nodiscard]] bool starts_with_any(std::string_view key, std::string_view text) const;
  [[nodiscard]] std::optional<PartOfSpeech> part_of_speech(std::string_view heading) const;
  [[nodiscard]] SectionRole role_of(std::string_view heading) const;
  /// Returns the relation that a heading names, such as "synonym"; empty if it names none.
  [[nodiscard]] std::string_view relation_of(std::string_view heading) const;
  /// Returns the first heading of the row that has this one, or an empty string.
  [[nodiscard]] std::string_view usual_heading(std::string_view heading) const;
  /// Returns the English name of an accent, or else `name` itself.
  [[nodiscard]] std::string_view accent(std::string_view name) const;
  /// Returns the English name of a label; empty if the table lacks it.
  [[nodiscard]] std::string_view label(std::string_view name) const;
  /// Returns the code of the language with this name in this edition, or an empty string.
  [[nodiscard]] std::string language_code_of(std::string_view name) const;
  /// Returns the usual code for one that this edition uses, such as "ro" for "ron".
  [[nodiscard]] std::string language_of_code(std::string_view code) const;

 private:
  void add_row(const TableRow& row);
  [[nodiscard]] std::optional<PartOfSpeech> listed_part_of_speech(std::string_view folded) const;

  std::string code_;
  bool is_general_;
  StringMap<TableRow> values_;
  StringMap<Strings> folded_values_;
  std::unordered_map<const char*, std::string> folded_cells_;
  StringMap<std::vector<TableRow>> rows_;
  StringMap<html::Selectors> selectors_;
  StringMap<PartOfSpeech> parts_of_speech_;
  StringMap<SectionRole> roles_;
  StringMap<std::string_view> relations_;
  StringMap<std::string_view> usual_headings_;
  StringMap<std::string_view> labels_;
  StringMap<std::string_view> accents_;
  StringMap<std::string_view> languages_;
  GrammarWords grammar_;
};

/// Returns whether `phrase` occurs in `text` with no letter on either side.
bool contains_words(std::string_view text, std::string_view phrase);

/// Returns the parts of speech of all editions.
Strings part_of_speech_names();

}  // namespace wikicrawl
