#include "views/sentences.h"

#include "text/raised_digits.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

/// Returns whether punctuation shows that something is missing, as in "(; born 1950)" and "It is , too".
bool looks_gapped(std::string_view sentence) {
  static constexpr ByteSet kClosers(",.)");
  for (std::size_t i = 0; i + 1 < sentence.size(); ++i) {
    const char next = sentence[i + 1];
    const bool ends_word = i + 2 == sentence.size() || ByteSet(" ,)")(sentence[i + 2]) || next == ')';
    if (sentence[i] == ' ' && kClosers(next) && ends_word) return true;
    if (sentence[i] == '(' && (ByteSet(" ,;:")(next) || (next == ')' && (i == 0 || sentence[i - 1] == ' '))))
      return true;
    if (ByteSet(",;:")(sentence[i]) && ByteSet(",;)")(next)) return true;
  }
  return false;
}

bool has_letter(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (is_letter(next_code_point(text, offset))) return true;
  }
  return false;
}

bool is_whole(std::string_view sentence, const SentenceBreaker& breaker) {
  // A note under a table starts with a raised digit.
  return !is_raised_or_lowered_digit(first_code_point(sentence)) && breaker.is_finished(sentence) &&
         has_letter(sentence) && !ByteSet(",;:.)*|=")(sentence[0]) && !looks_gapped(sentence) &&
         std::ranges::count(sentence, '(') <= std::ranges::count(sentence, ')');
}

/// Returns whether a block starts in the middle of a sentence, as one does after a displayed formula or a
/// list.
bool continues_sentence(const Article& article, const Block& block, const SentenceBreaker& breaker) {
  if (&block == article.structure.blocks.data()) return false;
  const Block& previous = *(&block - 1);
  const std::string_view first = first_characters(article.text_of(block), 1);
  const bool is_apart = previous.kind == Block::Kind::Heading || previous.kind == Block::Kind::Infobox ||
                        previous.kind == Block::Kind::Caption;
  return !is_apart && capitalised(first) != first &&
         (!previous.is_prose() || !breaker.is_finished(article.text_of(previous)));
}

}  // namespace

std::vector<std::string_view> sentences_in(const Article& article, const Block& block,
                                           SentenceBreaker& breaker) {
  const std::string_view text = article.text_of(block);
  std::string masked(text);
  for (const Span& span : article.spans_of(block)) {
    if (span.is_formula() || span.kind == Span::Kind::Code)
      std::fill_n(masked.begin() + (span.begin - block.begin), span.end - span.begin, '0');
  }
  std::vector<std::string_view> sentences;
  breaker.split(masked, [&](std::string_view sentence) {
    sentences.push_back(
        text.substr(static_cast<std::size_t>(sentence.data() - masked.data()), sentence.size()));
  });
  return sentences;
}

std::vector<std::string_view> clean_sentences(const PageView& page, SentenceBreaker& breaker) {
  const Article& article = page.article;
  std::vector<std::string_view> clean;
  for (const Block* block : page.blocks()) {
    const std::span<const Span> spans = article.spans_of(*block);
    auto span = spans.begin();
    for (const std::string_view sentence : sentences_in(article, *block, breaker)) {
      const auto begin = static_cast<std::size_t>(sentence.data() - article.page.text.data());
      bool has_gap = false;
      for (; span != spans.end() && span->begin < begin + sentence.size(); ++span)
        has_gap |= span->is_formula() || (span->kind == Span::Kind::Hole && span->begin > begin);
      const bool is_rest =
          begin == block->begin && block->is_prose() && continues_sentence(article, *block, breaker);
      if (!has_gap && !is_rest && (!block->is_prose() || is_whole(sentence, breaker)))
        clean.push_back(sentence);
    }
  }
  return clean;
}

}  // namespace wikicrawl
