#include "text/sentence_breaker.h"

#include <unicode/uchar.h>

#include "text/icu.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// How far to look around a possible end, which keeps the time linear.
constexpr std::size_t kNearby = 300;
/// The least size of a sentence whose end has no mark: 40 letters of Thai.
constexpr std::size_t kLeastUnmarkedBytes = 120;

int sentence_class(char32_t c) {
  return u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_SENTENCE_BREAK);
}
bool is_quote_or_bracket(char32_t c) { return sentence_class(c) == U_SB_CLOSE; }
bool is_opening_bracket(char32_t c) { return u_charType(static_cast<UChar32>(c)) == U_START_PUNCTUATION; }
bool is_lower_case(char32_t c) { return sentence_class(c) == U_SB_LOWER; }

std::size_t size_of(char32_t c) { return c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4; }

std::string_view without_last(std::string_view text) {
  return text.substr(0, text.size() - std::min(text.size(), size_of(last_code_point(text))));
}

std::string_view without_closing_marks(std::string_view text) {
  while (!text.empty() && (text.back() == ' ' || is_quote_or_bracket(last_code_point(text))))
    text = without_last(text);
  return text;
}

std::string_view last_word_of(std::string_view text) {
  text = text.substr(text.size() - std::min(text.size(), kNearby));
  text.remove_prefix(text.find_last_of(" (/") + 1);
  for (std::size_t size = 0; !text.empty() && is_quote_or_bracket(next_code_point(text, size)); size = 0)
    text.remove_prefix(size);
  return text;
}

/// Moves ICU's boundary, so that marks stay with their quotation: after French's spaced », and before an
/// opening 「.
std::size_t with_own_marks(std::string_view text, std::size_t begin, std::size_t end) {
  if (end == text.size() || text[end - 1] == '\n') return end;
  const std::string_view before_end = text.substr(begin, end - begin);
  const char32_t last = last_code_point(before_end);
  const char32_t terminator = last_code_point(without_last(before_end));
  if (is_opening_bracket(last) || ((last == U'“' || last == U'‘') && terminator >= 0x3000))
    return begin + without_last(before_end).size();
  for (std::size_t next = end; next < text.size();) {
    const char32_t mark = next_code_point(text, next);
    const bool stands_alone = next == text.size() || ByteSet(" \n,.;)")(text[next]);
    if (!stands_alone || (mark != U'»' && mark != U'›' && mark != U'”' && mark != ')')) break;
    end = next += ByteSet(" .)").span(text.substr(next));
  }
  return end;
}

/// Returns whether a bracket that was opened within the sentence closes soon after it.
bool is_within_brackets(std::string_view sentence, std::string_view rest) {
  const std::string_view tail = sentence.substr(sentence.size() - std::min(sentence.size(), kNearby));
  const std::size_t bracket = tail.find_last_of("()");
  if (bracket == std::string_view::npos || tail[bracket] == ')' ||
      (bracket == 0 && tail.size() == sentence.size()))
    return false;
  const std::size_t next = rest.substr(0, kNearby).find_first_of("()\n");
  return next != std::string_view::npos && rest[next] == ')';
}

/// Returns whether the word, without its last full stop, is an initial or is like "U.S" and "J.-P".
bool is_made_of_initials(std::string_view bare) {
  const std::vector<std::string_view> parts = tokens(bare, ".-");
  return !parts.empty() && (parts.size() == 1 || contains(bare, ".")) &&
         std::ranges::all_of(parts, [&](std::string_view part) {
           const char32_t first = first_code_point(part);
           // A letter of Korean or Chinese is a whole syllable.
           return is_letter(first) && first < 0x1100 &&
                  count_characters(part) <= (parts.size() == 1 ? 1U : 2U);
         });
}

}  // namespace

struct SentenceBreaker::Iterator {
  std::unique_ptr<icu::BreakIterator> icu;
};

SentenceBreaker::SentenceBreaker(std::string_view language, const Strings& own_abbreviations)
    : iterator_(std::make_unique<Iterator>()), rules_(language, own_abbreviations) {
  UErrorCode status = U_ZERO_ERROR;
  iterator_->icu.reset(icu::BreakIterator::createSentenceInstance(locale_for(language), status));
  check_icu(status, "load its sentence rules");
}

SentenceBreaker::SentenceBreaker(SentenceBreaker&& other) noexcept = default;
SentenceBreaker::~SentenceBreaker() = default;

bool SentenceBreaker::is_finished(std::string_view text) const {
  const std::string_view bare = without_closing_marks(text);
  const char32_t last = last_code_point(bare);
  if (sentence_class(last) == U_SB_ATERM || sentence_class(last) == U_SB_STERM) return true;
  if (rules_.ends_at_spaces)
    return bare.size() >= kLeastUnmarkedBytes &&
           (is_written_without_spaces(last) || (last < 0x80 && is_alnum(bare.back())));
  return std::ranges::any_of(rules_.terminators,
                             [&](const std::string& mark) { return bare.ends_with(mark); });
}

bool SentenceBreaker::ends_in_abbreviation(std::string_view sentence, std::string_view rest) const {
  const std::string_view word = last_word_of(sentence);
  const std::string_view bare = word.substr(0, word.size() - 1);
  if (bare.empty()) return false;
  if (rules_.never.contains(word) || (rules_.numbered.contains(word) && is_digit(rest[0]))) return true;
  if (rules_.ends_at_spaces && is_written_without_spaces(last_code_point(bare))) return true;
  const bool is_number = ByteSet("0123456789").span(bare) == bare.size();
  const bool is_ordinal = rules_.has_ordinal_dots &&
                          ((is_number && bare.size() <= 3) || ByteSet("IVX").span(bare) == bare.size());
  if (!is_ordinal && !rules_.seldom.contains(word) && !is_made_of_initials(bare)) return false;
  const std::string_view next = rest.substr(0, ByteSet(" ,\n").span(rest.substr(0, kNearby), false));
  return !rules_.starters.contains(next);
}

bool SentenceBreaker::goes_on(std::string_view sentence, std::string_view rest) const {
  if (sentence.empty() || rest.empty()) return false;
  const char32_t next = first_code_point(rest);
  if (is_lower_case(next) || next == ',' || is_within_brackets(sentence, rest)) return true;
  if (sentence.ends_with('.')) return ends_in_abbreviation(sentence, rest);
  return is_quote_or_bracket(last_code_point(sentence)) && sentence.end() == rest.begin() &&
         std::ranges::any_of(rules_.after_quotation,
                             [&](const std::string& word) { return rest.starts_with(word); });
}

void SentenceBreaker::split_at_spaces(std::string_view text, const Emit& emit) const {
  for (std::size_t at = text.find(' ', kLeastUnmarkedBytes);
       at != std::string_view::npos && text.size() - at > kLeastUnmarkedBytes;) {
    const std::string_view sentence = text.substr(0, at);
    const std::string_view rest = text.substr(at + 1);
    // A short stretch between two spaces is a name, a unit or an item of a list.
    const bool is_between_clauses = before(rest.substr(0, kNearby), " ").size() >= kLeastUnmarkedBytes / 3;
    const bool ends =
        is_between_clauses && is_written_without_spaces(last_code_point(sentence)) &&
        is_written_without_spaces(first_code_point(rest)) && !is_within_brackets(sentence, rest) &&
        std::ranges::none_of(rules_.joins_after,
                             [&](const std::string& word) { return sentence.ends_with(word); }) &&
        std::ranges::none_of(rules_.joins_before,
                             [&](const std::string& word) { return rest.starts_with(word); });
    if (ends) emit(sentence);
    if (ends) text = rest;
    at = text.find(' ', ends ? kLeastUnmarkedBytes : at + 1);
  }
  emit(text);
}

void SentenceBreaker::split_before_numbers(std::string_view text, const Emit& emit) const {
  constexpr std::size_t kLongestAbbreviation = 4;
  for (std::size_t at = text.find(". "); at != std::string_view::npos; at = text.find(". ", at + 1)) {
    const std::string_view sentence = text.substr(0, at + 1);
    const std::string_view rest = text.substr(at + 2);
    if (rest.empty() || !is_digit(rest[0]) ||
        count_characters(last_word_of(sentence)) <= kLongestAbbreviation + 1 ||
        !is_lower_case(last_code_point(text.substr(0, at))) || goes_on(sentence, rest))
      continue;
    emit(sentence);
    text = rest;
    at = 0;
  }
  emit(text);
}

void SentenceBreaker::split(std::string_view text, const Emit& emit) {
  icu::BreakIterator& iterator = *iterator_->icu;
  set_utf8_text(iterator, text);
  std::size_t begin = 0;
  for (int32_t next = iterator.next(); next != icu::BreakIterator::DONE; next = iterator.next()) {
    if (static_cast<std::size_t>(next) <= begin) continue;
    const std::size_t end = with_own_marks(text, begin, static_cast<std::size_t>(next));
    const std::string_view sentence = trim(text.substr(begin, end - begin));
    const bool ends_line = end == text.size() || text[end] == '\n' || (end > 0 && text[end - 1] == '\n');
    if (!ends_line && goes_on(sentence, text.substr(end))) continue;
    if (!sentence.empty())
      rules_.ends_at_spaces ? split_at_spaces(sentence, emit) : split_before_numbers(sentence, emit);
    begin = end;
  }
}

}  // namespace wikicrawl
