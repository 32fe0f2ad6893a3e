#include "text/word_breaker.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>

#include "base/strings.h"
#include "text/icu.h"
#include "text/marked_letters.h"
#include "text/raised_digits.h"
#include "text/unicode.h"
#include "text/word_rules.h"

namespace wikicrawl {
namespace {

template <typename Predicate>
bool any_code_point(std::string_view text, const Predicate& predicate) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (predicate(next_code_point(text, offset))) return true;
  }
  return false;
}

bool is_hyphen(std::string_view text) { return text == "-" || text == "\u2010" || text == "\u2011"; }
bool is_cyrillic(char32_t c) { return c >= 0x400 && c < 0x530; }
bool is_hangul(char32_t c) { return c >= 0xAC00 && c < 0xD7A4; }
bool is_number(char32_t c) { return u_isdigit(static_cast<UChar32>(c)) != 0; }
/// Returns the stress marks, length marks and tie bar, which never occur in normal spelling.
bool is_ipa_mark(char32_t c) { return c == U'ˈ' || c == U'ˌ' || c == U'ː' || c == U'ˑ' || c == 0x361; }
bool is_ipa_letter(char32_t c) { return (c >= 0x250 && c < 0x2B0) || c == U'θ' || c == U'ð' || c == U'ŋ'; }

bool is_transcription(std::string_view chunk) {
  chunk = chunk.substr(std::min(chunk.find_first_not_of('('), chunk.size()));
  const bool framed = chunk.starts_with('/') || chunk.starts_with('[') || chunk.starts_with('\\');
  return (framed && any_code_point(chunk, is_ipa_letter)) ||
         (any_code_point(chunk, is_ipa_mark) && !any_code_point(chunk, is_written_without_spaces));
}

bool is_address(std::string_view run) {
  static const TableRow domains = word_rule("domain", "*");
  if (!contains(run, ".") && !contains(run, "@") && !contains(run, "://")) return false;
  if (contains(run, "://") || contains(run, "www.")) return true;
  const std::size_t at = run.find('@');
  if (at != std::string_view::npos && at > 0 && is_alnum(run[at - 1]) && contains(run.substr(at), "."))
    return true;
  std::string_view host = before(run, "/");
  while (!host.empty() && !is_alnum(host.back())) host.remove_suffix(1);
  const std::size_t dot = host.rfind('.');
  return dot != std::string_view::npos && dot > 0 && is_alnum(host[dot - 1]) &&
         has(domains, host.substr(dot + 1));
}

/// Replaces raised and lowered digits. ICU takes "H₂O" for two words, but not "H0O".
std::string with_plain_digits(std::string_view text) {
  std::string plain;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = next_code_point(text, offset);
    append_code_point(plain, is_raised_or_lowered_digit(c) ? U'0' : c);
  }
  return plain;
}

/// Returns whether the word is like "e.g" or "U.S.A".
bool is_dotted_abbreviation(std::string_view word) {
  return contains(word, ".") && std::ranges::all_of(split(word, '.'), [](std::string_view part) {
           return count_characters(part) <= 1;
         });
}

}  // namespace

class WordBreaker::Rules {
 public:
  explicit Rules(std::string_view language)
      : language_(language),
        elisions_(word_rule("elision", language)),
        enclitics_(word_rule("enclitic", language)),
        has_quoted_endings_(has_word_rule("quoted-endings", language)),
        whole_words_(word_rule("whole", language)),
        middle_dots_(word_rule("middle-dot", language)),
        marked_letters_(language),
        separators_(has_word_rule("colon", language) ? "._@" : "._@:") {}

  /// Splits the text between two spaces. In Chinese or Thai that can be a whole sentence with a URL inside.
  void split_chunk(std::string_view chunk, const Emit& emit) {
    if (is_transcription(chunk)) return;
    std::string plain;
    if (!all_ascii(chunk) && any_code_point(chunk, is_raised_or_lowered_digit))
      chunk = plain = with_plain_digits(chunk);
    if (marked_letters_.has_any() &&
        (chunk.find_first_of("',") != std::string_view::npos || contains(chunk, "‘") || contains(chunk, "’")))
      chunk = plain = marked_letters_.hide(chunk);
    std::size_t done = 0;
    std::size_t run = 0;
    for (std::size_t offset = 0; run <= chunk.size();) {
      const std::size_t here = offset;
      const bool at_end = offset == chunk.size();
      if (!at_end && !ends_address(next_code_point(chunk, offset))) continue;
      if (is_address(chunk.substr(run, here - run))) {
        break_words(chunk.substr(done, run - done), emit);
        done = here;
      }
      run = at_end ? chunk.size() + 1 : offset;
    }
    break_words(chunk.substr(done), emit);
  }

 private:
  static bool ends_address(char32_t c) {
    return c == U'—' || is_written_without_spaces(c) || (c >= 0x3000 && c < 0x3040) || c >= 0xFF00;
  }

  /// Rejoins the words that ICU splits at hyphens.
  void break_words(std::string_view text, const Emit& emit) {
    if (text.empty()) return;
    // Skip half compounds, as in "pre- and post-war", and endings attached to a closing quotation mark.
    if (text.size() > 1 && text[0] == '-' && is_letter(first_code_point(text.substr(1)))) return;
    if (const std::string_view bare = text.substr(0, text.find_last_not_of(",;") + 1);
        bare.ends_with('-') && is_letter(last_code_point(bare.substr(0, bare.size() - 1)))) {
      return;
    }
    if (has_quoted_endings_) text = before(text, "”");
    if (!iterator_) {
      UErrorCode status = U_ZERO_ERROR;
      iterator_.reset(icu::BreakIterator::createWordInstance(locale_for(language_), status));
      check_icu(status, "load its word rules");
    }
    set_utf8_text(*iterator_, text);
    std::string word;
    bool hyphen_follows = false;
    for (int32_t begin = 0, end = iterator_->next(); end != icu::BreakIterator::DONE;
         begin = end, end = iterator_->next()) {
      const std::string_view segment =
          text.substr(static_cast<std::size_t>(begin), static_cast<std::size_t>(end - begin));
      const bool is_word =
          (iterator_->getRuleStatus() >= UBRK_WORD_NONE_LIMIT || is_letter(first_code_point(segment))) &&
          !awaits_ending(text.substr(0, static_cast<std::size_t>(begin)));
      if (is_word && hyphen_follows && !is_written_without_spaces(first_code_point(segment))) {
        word.append("-").append(segment);
        hyphen_follows = false;
      } else if (is_hyphen(segment) && !hyphen_follows && !word.empty() &&
                 !is_written_without_spaces(last_code_point(word))) {
        hyphen_follows = true;
      } else {
        split_at_separators(word, emit);
        word = is_word ? segment : "";
        hyphen_follows = false;
      }
    }
    split_at_separators(word, emit);
  }

  /// Returns whether letters after this text are the ending of a number, as in "1990's" and Finnish "12:ssa".
  [[nodiscard]] bool awaits_ending(std::string_view text) const {
    for (const std::string_view sign : {"'", "’", ":"}) {
      if (!text.ends_with(sign) || contains(separators_, sign)) continue;
      const char32_t last = last_code_point(text.substr(0, text.size() - sign.size()));
      return is_number(last) || has(std::u32string_view(U"%°§€$"), last);
    }
    return false;
  }

  /// Splits what ICU keeps whole, such as "end.Next" and "snake_case".
  void split_at_separators(std::string_view word, const Emit& emit) const {
    if (word.empty() || is_dotted_abbreviation(word)) return;
    for (const std::string_view part : tokens(word, separators_)) {
      if (any_code_point(part, is_number) || any_code_point(part, is_ipa_mark)) continue;
      const std::string clean = tidy(without_enclitics(without_elision(part)));
      if (!any_code_point(clean, is_letter)) continue;
      if (!has_dividing_dot(clean)) {
        emit(marked_letters_.has_any() ? MarkedLetters::restore(clean) : clean);
      } else if (any_code_point(clean, is_hangul)) {  // In Korean it stands between the items of a list.
        split_at_separators(replace_all(replace_all(clean, "·", "_"), "‧", "_"), emit);
      }
    }
  }

  /// Returns whether the word has a middle dot that is not part of its spelling, as in "ab·do·men".
  [[nodiscard]] bool has_dividing_dot(const std::string& word) const {
    if (!contains(word, "·") && !contains(word, "‧")) return false;
    std::string rest = fold_case(word);
    for (const std::string_view spelling : middle_dots_) rest = replace_all(rest, spelling, "");
    return contains(rest, "·") || contains(rest, "‧");
  }

  [[nodiscard]] std::string_view without_elision(std::string_view word) const {
    while (!elisions_.empty()) {
      const std::size_t at = std::min(word.find('\''), word.find("’"));
      if (at == std::string_view::npos || has(whole_words_, straighten_apostrophes(fold_case(word))) ||
          !has(elisions_, fold_case(word.substr(0, at)))) {
        break;
      }
      word.remove_prefix(at + (word[at] == '\'' ? 1 : std::string_view("’").size()));
    }
    return word;
  }

  [[nodiscard]] std::string_view without_enclitics(std::string_view word) const {
    while (!enclitics_.empty() && contains(word, "-") &&
           !has(whole_words_, straighten_apostrophes(fold_case(word))) &&
           has(enclitics_, word.substr(word.rfind('-') + 1))) {
      word = word.substr(0, word.rfind('-'));
    }
    return word;
  }

  [[nodiscard]] std::string tidy(std::string_view word) const {
    while (word.starts_with('-')) word.remove_prefix(1);
    while (word.ends_with('-') || word.ends_with('\'')) word.remove_suffix(1);
    if (all_ascii(word)) return std::string(word);
    if (word.ends_with("\u200C")) word.remove_suffix(std::string_view("\u200C").size());
    // The Arabic tatweel only stretches a word, and ICU accepts a left single quote as an apostrophe.
    const std::string plain =
        replace_all(replace_all(replace_all(word, "\u0640", ""), "\u00AD", ""), "‘", "’");
    return without_stress_marks(plain, language_);
  }

  std::string language_;
  TableRow elisions_;
  TableRow enclitics_;
  bool has_quoted_endings_;
  TableRow whole_words_;
  TableRow middle_dots_;
  MarkedLetters marked_letters_;
  std::string_view separators_;
  std::unique_ptr<icu::BreakIterator> iterator_;
};

WordBreaker::WordBreaker(std::string_view language, KnownChunks* known)
    : rules_(std::make_unique<Rules>(language)), known_(known), language_hash_(hash64(language)) {}
WordBreaker::WordBreaker(WordBreaker&& other) noexcept = default;
WordBreaker::~WordBreaker() = default;

void WordBreaker::split(std::string_view text, const Emit& emit) {
  static constexpr ByteSet kGaps(" \n");
  while (!text.empty()) {
    const std::size_t size = kGaps.span(text, false);
    const std::string_view chunk = trim(text.substr(0, size));
    text.remove_prefix(std::min(size + 1, text.size()));
    if (chunk.empty()) continue;
    known_ != nullptr ? split_quickly(chunk, emit) : rules_->split_chunk(chunk, emit);
  }
}

void WordBreaker::split_quickly(std::string_view chunk, const Emit& emit) {
  static constexpr ByteSet kOpeners("(\"");
  static constexpr ByteSet kLetters("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
  static constexpr ByteSet kClosers(")\",;:!?");
  const std::string_view rest = chunk.substr(kOpeners.span(chunk));
  const std::size_t letters = kLetters.span(rest);
  if (letters + kClosers.span(rest.substr(letters)) == rest.size()) {
    if (letters > 0) emit(rest.substr(0, letters));
    return;
  }

  constexpr std::size_t kLongestKnown = 64;
  if (chunk.size() > kLongestKnown) {
    rules_->split_chunk(chunk, emit);
    return;
  }
  Hash128 hash = hash128(chunk);
  hash.low ^= language_hash_;
  KnownChunks::Slot& slot = known_->slots_[hash.low & (known_->slots_.size() - 1)];
  if (slot.chunk != hash) {
    slot = {hash, ""};
    rules_->split_chunk(chunk, [&](std::string_view word) { slot.words.append(word).push_back(' '); });
  }
  for (std::string_view words = slot.words; !words.empty();) {
    const std::string_view word = before(words, " ");
    emit(word);
    words.remove_prefix(word.size() + 1);
  }
}

std::string without_stress_marks(std::string_view word, std::string_view language) {
  const std::string composed = to_nfc(word);
  std::string plain;
  for (std::size_t offset = 0; offset < composed.size();) {
    char32_t c = next_code_point(composed, offset);
    if ((c == 0x300 || c == 0x301) && is_cyrillic(last_code_point(plain))) continue;
    const std::size_t grave = std::u32string_view(U"ѐѝЀЍ").find(c);
    if (grave != std::u32string_view::npos && has_word_rule("grave-is-stress", language)) c = U"еиЕИ"[grave];
    append_code_point(plain, c);
  }
  return plain.size() == composed.size() ? plain : to_nfc(plain);
}

bool has_elisions(std::string_view language) { return has_word_rule("elision", language); }

std::string straighten_apostrophes(std::string_view word) { return replace_all(word, "’", "'"); }

}  // namespace wikicrawl
