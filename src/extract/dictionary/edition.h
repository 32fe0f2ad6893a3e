#pragma once

#include <optional>

#include "extract/dictionary/edition_spec.h"

namespace wikicrawl {

struct PartOfSpeech {
  std::string name;
  FormKind form = FormKind::None;  ///< What the heading implies for all senses under it.
};

/// One edition of Wiktionary: its file under data/editions/, and lookups in its vocabulary.
class Edition : public EditionSpec {
 public:
  static std::vector<const Edition*> all();
  /// Returns the edition in this language, or null if it has no file.
  static const Edition* of_language(std::string_view tag);
  /// Returns the language's own edition, else the general one. Null only without a language.
  static const Edition* of_wiktionary(std::string_view tag);

  /// Reads a file of data/.
  Edition(std::string code, std::string_view file_name);
  Edition(const Edition&) = delete;
  Edition& operator=(const Edition&) = delete;
  ~Edition() = default;

  [[nodiscard]] const std::string& code() const { return code_; }
  [[nodiscard]] bool is_general() const { return is_general_; }
  [[nodiscard]] const GrammarWords& grammar() const { return grammar_; }
  [[nodiscard]] bool has_section(SectionRole role) const;

  // These compare without regard to letter case.
  [[nodiscard]] std::optional<PartOfSpeech> part_of_speech(std::string_view heading) const;
  [[nodiscard]] SectionRole role_of(std::string_view heading) const;
  /// Returns the relation that a heading names, such as "synonym"; empty if it names none.
  [[nodiscard]] std::string_view relation_of(std::string_view heading) const;
  /// Returns the first heading of the list that has this one, or an empty string.
  [[nodiscard]] std::string_view usual_heading(std::string_view heading) const;
  /// Returns the English name of an accent, or else `name` itself.
  [[nodiscard]] std::string_view accent(std::string_view name) const;
  /// Returns the English name of a label; empty if the edition lacks it.
  [[nodiscard]] std::string_view label(std::string_view name) const;
  /// Returns the code of the language with this name in this edition, or an empty string.
  [[nodiscard]] std::string language_code_of(std::string_view name) const;
  /// Returns the usual code for one that this edition uses, such as "ro" for "ron".
  [[nodiscard]] std::string language_of_code(std::string_view code) const;

 private:
  void index_headings();
  [[nodiscard]] std::optional<PartOfSpeech> listed_part_of_speech(std::string_view folded) const;

  std::string code_;
  bool is_general_;
  StringMap<PartOfSpeech> parts_of_speech_;
  StringMap<SectionRole> roles_;
  StringMap<std::string_view> relations_;
  StringMap<std::string_view> usual_headings_;
  StringMap<std::string_view> labels_;
  StringMap<std::string_view> accents_;
  StringMap<std::string_view> languages_;
  GrammarWords grammar_;
};

/// Returns the parts of speech of all editions.
Strings part_of_speech_names();

}  // namespace wikicrawl
