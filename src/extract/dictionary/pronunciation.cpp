#include "extract/dictionary/pronunciation.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/spelling.h"
#include "extract/text_builder.h"
#include "html/entities.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {

namespace {

using html::Node;
using html::Tag;

constexpr std::size_t kLongestIpaLead = 600;
constexpr std::size_t kMostAccents = 12;

/// Returns whether an item is like "(verb): /haʊz/" beside the entry of a noun.
bool is_for_another_part_of_speech(const Node& item, const Edition& edition, const Entry& entry) {
  constexpr std::size_t kFirstNodes = 8;
  bool names_one = false;
  for (const Node& node : item.descendants().first(std::min(item.descendants().size(), kFirstNodes))) {
    if (node.is_block()) break;
    for (const std::string_view word : tokens(node.is(Tag::Text) ? node.raw() : "", "(),:")) {
      const auto pos = edition.headings.pos_by_prefix ? std::nullopt : edition.part_of_speech(word);
      if (pos && pos->name == entry.pos) return false;
      names_one |= pos.has_value();
    }
  }
  return names_one;
}

/// What a line says before a transcription.
struct Lead {
  explicit Lead(std::string_view text) {
    for (const char c : text) {
      if (c == '(' && depth++ == 0)
        brackets.emplace_back(plain.empty() || plain.back() == ' ' ? "" : "-");  // Not "sŭt(ə)l".
      if (c != '(' && c != ')') (depth > 0 ? brackets.back() : plain) += c;
      if (c == ')' && depth > 0) --depth;
    }
  }

  /// Returns whether the transcription stands in a sentence, as in "The vowel /ɔː/ is irregular". A
  /// pronunciation opens its line, or follows a colon.
  [[nodiscard]] bool is_prose() const {
    const std::size_t colon = plain.rfind(':');
    const auto words = tokens(std::string_view(plain).substr(colon + 1), " ");
    const auto count =
        std::ranges::count_if(words, [](auto word) { return is_letter(first_code_point(word)); });
    return depth > 0 || count > (colon != std::string::npos ? 2 : 1);
  }

  std::string plain;
  Strings brackets;
  int depth = 0;
};

class PronunciationReader {
 public:
  PronunciationReader(const Edition& edition, Entry& entry) : edition_(edition), entry_(entry) {}

  /// Reads the pronunciations of a block. A nested list inherits the accents of its item.
  void read(const Node& block, const Strings& accents) {
    Line line{.accents = accents};
    for (const Node* node = &block + 1; node < block.end();) {
      const Node* next = node->end();
      if (node->is(Tag::Text)) {
        if (line.text.size() < 4 * kLongestIpaLead) line.text += html::decode_text(node->raw());
      } else if (edition_.pronunciation.ipa.matches(*node)) {
        read_marked(*node, line);
      } else if (node->is(Tag::Sup) || node->has_class("enPR") || is_boilerplate(*node)) {
        line.text += ' ';
      } else if (node->is(Tag::Li) || node->is(Tag::Dd) || node->is(Tag::Tr)) {
        if (!node->is(Tag::Li) || !is_for_another_part_of_speech(*node, edition_, entry_))
          read(*node, line.has_marked ? line.accents : accents_of(Lead(lead_of(line)), accents, true));
      } else {
        if (node->is_block()) line.text += ' ';
        next = node + 1;
      }
      node = next;
    }
    const std::string text = clean_line(line.text);
    if (edition_.pronunciation.hyphenation.any_starts(text)) read_hyphenation(text, entry_);
    for (const std::string& name : edition_.pronunciation.romanization) {
      if (entry_.romanization.empty() && text.starts_with(name))
        entry_.romanization = trim(before(before(after(text, name), ","), "("));
    }
    if (!line.has_marked) read_unmarked(text, accents);
    if (line.has_marked && edition_.pronunciation.accent_follows) take_accent_after(line);
  }

 private:
  struct Line {
    std::string text{};  ///< Without its transcriptions.
    Strings accents;
    std::size_t accents_end = 0;  ///< Where the text that gave them ends.
    bool has_marked = false;
    std::size_t first_transcription = SIZE_MAX;  ///< Of those that an accent after them would be for.
  };

  [[nodiscard]] std::string lead_of(const Line& line, std::size_t from = 0) const {
    std::string lead = clean_line(std::string_view(line.text).substr(from, kLongestIpaLead));
    return from == 0 && lead.starts_with(entry_.word) ? lead.substr(entry_.word.size()) : lead;
  }

  /// Reads the accents from a lead such as "(UK, dated) IPA:" or "Canada:".
  [[nodiscard]] Strings accents_of(const Lead& lead, Strings accents, bool is_heading = false) const {
    Strings lists = lead.brackets;
    if (is_heading || (edition_.pronunciation.accent_before_colon && contains(lead.plain, ":")))
      lists.emplace_back(before(lead.plain, ":"));
    for (const std::string& list : lists) {
      for (const std::string_view name : tokens(list, ",;")) {
        const bool is_accent = name.size() < 80 && is_letter(first_code_point(name)) &&
                               !edition_.pronunciation.ipa_names.any_in(name) &&
                               !edition_.pronunciation.not_accents.any_in(name) &&
                               !edition_.part_of_speech(name);
        if (is_accent && accents.size() < kMostAccents) add_once(accents, edition_.accent(name));
      }
    }
    return accents;
  }

  /// Takes the accent that follows a transcription, as in "/a/ or /b/ (US), /c/ (UK)". Returns whether there
  /// was one.
  bool take_accent_after(Line& line) {
    const Strings accents = accents_of(Lead(lead_of(line, line.accents_end)), {});
    if (accents.empty()) return false;
    for (std::size_t i = line.first_transcription; i < entry_.pronunciations.size(); ++i) {
      if (entry_.pronunciations[i].accents.empty()) entry_.pronunciations[i].accents = accents;
    }
    line.accents_end = line.text.size();
    return true;
  }

  void read_marked(const Node& mark, Line& line) {
    const std::string lead = lead_of(line);
    const bool is_first = !std::exchange(line.has_marked, true);
    const bool is_after_accent =
        !is_first && edition_.pronunciation.accent_follows && take_accent_after(line);
    if (line.text.size() > kLongestIpaLead || edition_.pronunciation.not_ipa.any_in(lead) ||
        Lead(lead).is_prose())
      return;
    // A line can go on to another accent: "(US) IPA: /a/, (UK) IPA: /b/".
    Strings own = accents_of(Lead(lead_of(line, line.accents_end)), is_first ? line.accents : Strings{});
    if (!own.empty() || is_after_accent) line.accents = std::move(own);
    if (is_first || is_after_accent) line.first_transcription = entry_.pronunciations.size();
    line.accents_end = line.text.size();
    const std::string text = clean_line(mark.text());
    if (text.find_first_of("/[\\") == std::string::npos && !edition_.pronunciation.ipa_has_delimiters)
      add(text, !lead.ends_with('['), line.accents);
    add_delimited(text, line.accents);
  }

  /// Reads "IPA: /a/" with no markup, as some editions write it.
  void read_unmarked(std::string_view text, const Strings& accents) {
    const std::string_view lead = text.substr(0, text.find_first_of("/["));
    if (lead.size() < 100 && edition_.pronunciation.ipa_names.any_in(lead) &&
        !edition_.pronunciation.not_ipa.any_in(lead) && !Lead(lead).is_prose())
      add_delimited(before(text, "SAMPA"), accents_of(Lead(lead), accents));
  }

  /// Adds each transcription of a text such as "/a/, [b]".
  void add_delimited(std::string_view text, const Strings& accents) {
    for (std::size_t open = 0; (open = text.find_first_of("/[\\")) != std::string_view::npos;) {
      const std::size_t close = text.find(text[open] == '[' ? ']' : text[open], open + 1);
      if (close == std::string_view::npos) return;
      add(text.substr(open + 1, close - open - 1), text[open] != '[', accents);
      text.remove_prefix(close + 1);
    }
  }

  void add(std::string_view text, bool is_phonemic, const Strings& accents) {
    if (contains(text, "~")) {
      for (const std::string_view each : tokens(text, "~")) add(each, is_phonemic, accents);
      return;
    }
    text = trim(text);
    const bool is_fragment = (text.starts_with('-') && !entry_.word.starts_with('-')) ||
                             (text.ends_with('-') && !entry_.word.ends_with('-'));
    if (text.empty() || is_fragment || text == "…" || text == "..." || contains(text, "?")) return;
    const Pronunciation found{(is_phonemic ? "/" : "[") + std::string(text) + (is_phonemic ? "/" : "]"),
                              accents};
    add_once(entry_.ipa, found.ipa);
    if (!has(entry_.pronunciations, found)) entry_.pronunciations.push_back(found);
    kTranscriptionsOfAnEntry.check(entry_.pronunciations.size());
  }

  const Edition& edition_;
  Entry& entry_;
};

std::string letters_of(std::string_view text) {
  std::string letters = fold_case(without_marks(text));
  std::erase_if(letters, [](char c) { return is_ascii(c) && !is_alnum(c); });
  return letters;
}

}  // namespace

void read_pronunciation(const Node& block, const Edition& edition, Entry& entry, std::string_view accent) {
  PronunciationReader(edition, entry)
      .read(block, accent.empty() ? Strings{} : Strings{std::string(edition.accent(accent))});
}

void read_hyphenation(std::string_view text, Entry& entry) {
  if (!entry.hyphenation.empty() || text.size() > kLongestIpaLead) return;
  const std::string marked = replace_all(replace_all(replace_all(text, "‧", "|"), "·", "|"), "‐", "|");
  for (const std::string_view candidate : tokens(marked, ",:;()\n")) {
    Strings syllables;
    for (const std::string_view part : tokens(candidate, contains(candidate, "|") ? "|" : "-."))
      syllables.push_back(without_stress_marks(part, entry.lang_code));
    if (letters_of(join(syllables, "")) != letters_of(entry.word)) continue;
    entry.hyphenation = std::move(syllables);
    // The Russian edition shows the stress only here.
    std::string whole;
    for (const std::string_view part : tokens(candidate, "|-.")) whole += part;
    if (entry.shown.empty() && whole != entry.word && has_same_letters(whole, entry.word))
      entry.shown = whole;
    return;
  }
}

}  // namespace wikicrawl
