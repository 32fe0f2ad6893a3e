#include "text/sentence_breaker.h"

#include <unicode/resbund.h>
#include <unicode/uchar.h>
#include <unicode/udata.h>
#include <unicode/ures.h>

#include "text/icu.h"
#include "text/unicode.h"
#include "text/word_rules.h"

namespace wikicrawl {
namespace {

/// CLDR's. ICU's own filter for them also takes the end of "NASA." for the initial "A.".
StringSet abbreviations_of(std::string_view language) {
  StringSet abbreviations;
  UErrorCode status = U_ZERO_ERROR;
  const icu::ResourceBundle bundle(U_ICUDATA_ALIAS "-brkitr", locale_for(language), status);
  if (status != U_USING_DEFAULT_WARNING) {  // Those would be of the machine's own language.
    const icu::ResourceBundle list = bundle.get("exceptions", status).get("SentenceBreak", status);
    for (int32_t i = 0; !failed(status) && i < list.getSize(); ++i)
      abbreviations.insert(to_utf8(list.getStringEx(i, status)));
  }
  for (const std::string_view own : word_rule("abbreviation", language)) {
    abbreviations.emplace(own);
    abbreviations.insert(capitalised(own));
  }
  return abbreviations;
}

}  // namespace

struct SentenceBreaker::Iterator {
  std::unique_ptr<icu::BreakIterator> icu;
};

SentenceBreaker::SentenceBreaker(std::string_view language)
    : iterator_(std::make_unique<Iterator>()),
      abbreviations_(abbreviations_of(language)),
      has_ordinal_dots_(has_word_rule("ordinal-dot", language)) {
  UErrorCode status = U_ZERO_ERROR;
  iterator_->icu.reset(icu::BreakIterator::createSentenceInstance(locale_for(language), status));
  check_icu(status, "load its sentence rules");
}

SentenceBreaker::SentenceBreaker(SentenceBreaker&& other) noexcept = default;
SentenceBreaker::~SentenceBreaker() = default;

bool SentenceBreaker::goes_on(std::string_view sentence) const {
  if (!sentence.ends_with('.')) return false;
  const std::string_view last = sentence.substr(sentence.find_last_of(" (\"") + 1);
  const std::string_view bare = last.substr(0, last.size() - 1);
  if (bare.empty()) return false;
  std::size_t first_size = 0;
  const bool is_capital = u_isupper(static_cast<UChar32>(next_code_point(bare, first_size))) != 0;
  return (is_capital && first_size == bare.size()) || abbreviations_.contains(last) ||
         (has_ordinal_dots_ && bare.size() <= 2 && std::ranges::all_of(bare, is_digit));
}

void SentenceBreaker::split(std::string_view text,
                            const std::function<void(std::string_view sentence)>& emit) {
  icu::BreakIterator& iterator = *iterator_->icu;
  set_utf8_text(iterator, text);
  std::size_t begin = 0;
  for (int32_t next = iterator.next(); next != icu::BreakIterator::DONE; next = iterator.next()) {
    const auto end = static_cast<std::size_t>(next);
    const std::string_view sentence = trim(text.substr(begin, end - begin));
    if (end < text.size() && text[end - 1] != '\n' && goes_on(sentence)) continue;
    if (!sentence.empty()) emit(sentence);
    begin = end;
  }
}

}  // namespace wikicrawl
