#include "extract/dictionary/cell_phrases.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/footnotes.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/spelling.h"
#include "extract/line_text.h"
#include "html/entities.h"
#include "text/languages.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;
using Markup = CellWord::Markup;

/// Signs around a word that say nothing of its spelling.
bool is_decoration(char32_t c) { return has(std::u32string_view(U"!¡?¿…—–―\\“”„«»➤→"), c); }

class PhraseReader {
 public:
  PhraseReader(const Edition& edition, const Entry& entry, WordCounts& counts)
      : edition_(edition),
        entry_(entry),
        counts_(counts),
        is_in_other_script_(is_in_other_script(entry.word)) {}

  std::vector<CellPhrase> read(const Node& scope) && {
    walk(scope, {});
    end_phrase();
    if (romanizations_.size() == phrases_.size() || phrases_.size() == 1) {
      for (std::size_t i = 0; i < std::min(phrases_.size(), romanizations_.size()); ++i)
        phrases_[i].romanization = romanizations_[i];
    }
    return std::move(phrases_);
  }

 private:
  void walk(const Node& element, CellWord style) {
    if (element.is(Tag::A)) {
      style.title = element.has_class("selflink") || element.has_class("mw-selflink-fragment")
                        ? entry_.word
                        : linked_title(element);
      if (!contains(style.title, ":")) style.markup = std::max(style.markup, Markup::Link);
    }
    if (const auto tag = element.raw_attribute("lang");
        tag && !element.is_block() && language_matches(*tag, entry_.lang_code))
      style.markup = std::max(style.markup, Markup::Language);
    if (element.has_class("form-of")) style.markup = Markup::Form;
    for (const Node& child : element.children()) {
      if (child.is(Tag::Text)) {
        add_text(contains(child.raw(), "&") ? html::decode_text(child.raw()) : child.raw(), style);
      } else if (!is_hidden(child) && !is_boilerplate(child) && !take_aside(child)) {
        if (child.is_block()) end_line();
        walk(child, style);
        if (child.is_block()) end_line();
      }
    }
  }

  /// Takes an element that holds no form, and returns whether it was one.
  bool take_aside(const Node& element) {
    if (edition_.inflection.transliteration.matches(element) ||
        contains(element.raw_attribute("lang").value_or(""), "-Latn")) {
      const std::string text = read_lines(element);
      counts_.add(WordRule::Transliteration, words_in(text));
      for (const std::string_view each : tokens(text, ",/;\n"))
        romanizations_.emplace_back(without_note_marks(each));
      return true;
    }
    const bool is_label = edition_.labels.mark.matches(element);
    // A form links to its own page, while the name of a grammatical case links elsewhere.
    const bool names_a_case = element.is(Tag::A) && edition_.inflection.drop_other_links &&
                              element.raw_attribute("title") &&
                              !has_same_letters(linked_title(element), read_line(element));
    if (!is_label && !names_a_case && !element.is(Tag::Sup) && !edition_.inflection.drop.matches(element))
      return false;
    end_word();
    const std::string text = element.text();
    counts_.add(WordRule::Note, words_in(text));
    if (is_label) add_labels(read_labels(text, edition_));
    if (element.is(Tag::Sup)) add_superscript(text);
    return true;
  }

  void add_superscript(std::string_view text) {
    CellPhrase& phrase =
        phrase_.words.empty() && !phrases_.empty() && !is_after_separator_ ? phrases_.back() : phrase_;
    if (const TagSet* pronoun = helper_word(text, entry_.lang_code)) phrase.pronoun |= *pronoun;
    for (const std::string_view mark : tokens(text, ", ()[]")) phrase.note_marks.emplace_back(mark);
  }

  /// Gives labels to the form before them or, after a comma, to the one that follows.
  void add_labels(const Strings& labels) {
    CellPhrase& phrase =
        phrase_.words.empty() && !phrases_.empty() && !is_after_separator_ ? phrases_.back() : phrase_;
    for (const std::string& label : labels) add_once(phrase.labels, label);
  }

  /// Returns whether the word so far ends within an optional part, as "gradskog(a" does.
  [[nodiscard]] bool is_in_option() const {
    constexpr std::size_t kLongestWord = 400;
    const std::string& text = word_.text;
    return text.size() < kLongestWord && contains(text, "(") && !text.starts_with('(') &&
           text.find(')', text.rfind('(')) == std::string::npos;
  }

  void add_text(std::string_view text, const CellWord& style) {
    for (std::size_t offset = 0; offset < text.size();) {
      const std::size_t start = offset;
      const char32_t c = next_code_point(text, offset);
      const std::string_view character = text.substr(start, offset - start);
      const bool separates = has(std::u32string_view(U",;/~،؛、，"), c) && !contains(entry_.word, character);
      if (is_white_space(c)) {
        end_word();
      } else if (separates && !is_in_option()) {
        end_phrase();
        is_after_separator_ = true;
      } else if (!is_decoration(c) || contains(entry_.word, character)) {
        if (word_.markup < style.markup && is_letter(c))
          std::tie(word_.title, word_.markup) = std::tie(style.title, style.markup);
        word_.text += character;
      }
    }
  }

  void end_word() {
    if (word_.text.empty()) return;
    CellWord word = std::exchange(word_, {});
    const std::string whole = all_ascii(word.text) ? word.text : clean_line(word.text);
    Strings marks;
    std::string_view text = without_note_marks(whole, &marks);
    // "(ge)worden" starts with an optional part, and "(archaic" with a bracket.
    const auto has_option_first = [&] { return text[0] == '(' && words_in(after(text, ")")) > 0; };
    while (!text.empty() && ByteSet("([{")(text[0]) && !has_option_first()) {
      end_phrase();
      brackets_ += text[0] == '(' ? 1 : 0;
      text.remove_prefix(1);
    }
    int closed = 0;
    while (!text.empty() &&
           (ByteSet("]}")(text.back()) ||
            (text.back() == ')' && std::ranges::count(text, ')') > std::ranges::count(text, '(')))) {
      closed += text.back() == ')' ? 1 : 0;
      text.remove_suffix(1);
    }
    word.text = without_note_marks(text, &marks);
    for (const std::string& mark : word.text.empty() ? marks : Strings{}) add_superscript(mark);
    if (!word.text.empty()) phrase_.note_marks.insert(phrase_.note_marks.end(), marks.begin(), marks.end());
    add_word(std::move(word));
    if (closed > 0) end_phrase();
    brackets_ = std::max(0, brackets_ - closed);
  }

  void add_word(CellWord word) {
    if (word.text.empty()) return;
    if (word.markup < Markup::Link && edition_.labels.joiners.has(word.text) &&
        !contains_words(entry_.word, word.text)) {
      counts_.add(WordRule::Note, 1);
      end_phrase();
      is_after_separator_ = true;
      return;
    }
    phrase_.is_bracketed = brackets_ > 0;
    phrase_.words.push_back(std::move(word));
    if (!phrase_.words.back().text.ends_with(':') || entry_.word.ends_with(':')) return;
    const std::string caption = take_words(WordRule::Header);
    caption_ = edition_.grammar().read(caption).tags;
    add_labels(known_labels(caption.substr(0, caption.size() - 1), edition_));
  }

  std::string take_words(WordRule rule) {
    std::string text = text_of(phrase_.words);
    phrase_.words.clear();
    counts_.add(rule, words_in(text));
    return text;
  }

  /// Takes a remark in brackets, such as "(dated)" or "(du)".
  void take_remark() {
    const std::string text = text_of(phrase_.words);
    if (const TagSet* pronoun = helper_word(text, entry_.lang_code);
        pronoun != nullptr && !phrases_.empty()) {
      take_words(WordRule::Pronoun);
      phrases_.back().pronoun |= *pronoun;
    } else if (const Strings labels = known_labels(text, edition_); !labels.empty()) {
      take_words(WordRule::Note);
      add_labels(labels);
    }
  }

  void end_phrase() {
    end_word();
    if (phrase_.is_bracketed && !phrase_.words.empty()) take_remark();
    if (is_in_other_script_) {
      Strings roman;
      std::erase_if(phrase_.words, [&](const CellWord& word) {
        return words_in(word.text) > 0 && !is_in_other_script(word.text) &&
               (roman.push_back(word.text), true);
      });
      counts_.add(WordRule::Transliteration, static_cast<std::uint32_t>(roman.size()));
      if (!roman.empty()) romanizations_.push_back(join(roman, " "));
    }
    if (phrase_.words.empty()) return;
    phrase_.caption = caption_;
    phrases_.push_back(std::exchange(phrase_, {}));
    is_after_separator_ = false;
  }

  void end_line() {
    end_phrase();
    is_after_separator_ = true;
    brackets_ = 0;
  }

  const Edition& edition_;
  const Entry& entry_;
  WordCounts& counts_;
  const bool is_in_other_script_;
  std::vector<CellPhrase> phrases_;
  Strings romanizations_;
  CellPhrase phrase_;
  CellWord word_;
  TagSet caption_;
  int brackets_ = 0;
  bool is_after_separator_ = false;
};

}  // namespace

std::vector<CellPhrase> read_phrases(const Node& scope, const Edition& edition, const Entry& entry,
                                     WordCounts& counts) {
  return PhraseReader(edition, entry, counts).read(scope);
}

std::string text_of(const std::vector<CellWord>& words) {
  std::string text;
  for (const CellWord& word : words) text.append(text.empty() ? "" : " ").append(word.text);
  return text;
}

Strings readings_of(std::string_view word) {
  constexpr std::size_t kMost = 16;
  Strings readings{""};
  while (contains(after(word, "("), ")")) {
    Strings longer;
    for (const std::string& reading : readings) {
      longer.push_back(reading + std::string(before(word, "(")));
      const std::string without = longer.back();
      for (const std::string_view option : tokens(before(after(word, "("), ")"), "/,")) {
        if (longer.size() < kMost) longer.push_back(without + std::string(option));
      }
    }
    readings = std::move(longer);
    word = after(after(word, "("), ")");
  }
  for (std::string& reading : readings) reading += word;
  return readings;
}

std::uint32_t words_in(std::string_view text) {
  std::uint32_t count = 0;
  bool has_letter = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = next_code_point(text, offset);
    if (c == ' ' || c == '\n') has_letter = false;
    if (!has_letter && is_letter(c)) count += (has_letter = true) ? 1 : 0;
  }
  return count;
}

}  // namespace wikicrawl
