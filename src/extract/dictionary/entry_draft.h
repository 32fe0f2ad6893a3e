#pragma once

#include "extract/dictionary/outline.h"
#include "model/article.h"

namespace wikicrawl {

/// An entry whose sections are being read.
class EntryDraft {
 public:
  EntryDraft(const Edition& edition, Entry start, FormKind kind, int heading_level, UnknownParts& unknown)
      : entry(std::move(start)), level(heading_level), edition_(edition), kind_(kind), unknown_(unknown) {}

  /// Reads what stands under the heading of the entry's part of speech.
  void read_own_section(const Section& section);
  /// Reads a section on the entry's pronunciation, translations or the like. `accent` is for a pronunciation.
  void read_section(const Section& section, SectionRole role, std::string_view accent = "");
  void read_form_tables(const Section& section);
  /// Adds the senses of a list, if it is of the kind that the edition has its senses in.
  void add_senses(const html::Node& block);
  void add_senses_from(const html::Node& list);
  [[nodiscard]] bool has(SectionRole role) const;

  Entry finish() &&;

  Entry entry;
  int level;
  bool is_certain = false;  ///< It has dictionary markup, not just a heading such as "Noun".

 private:
  void read_headword_line(const html::Node& line);
  void read_etymology(const Section& section);

  const Edition& edition_;
  FormKind kind_;
  UnknownParts& unknown_;
  Strings labels_;  ///< From the headword line; they apply to every sense.
  bool may_lack_labels_ = false;
};

/// Returns the word in bold on a headword line, or null.
const html::Node* find_headword(const html::Node& line, const Edition& edition);
/// Returns whether it is an <ol>, or a list whose items start as in "[1]".
bool is_numbered_list(const html::Node& block);

}  // namespace wikicrawl
