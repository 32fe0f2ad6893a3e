#include "views/chunks.h"

#include <fmt/format.h>

#include "text/unicode.h"
#include "url/percent.h"
#include "views/markdown/pieces.h"
#include "views/sentences.h"

namespace wikicrawl {
namespace {

using markdown::Piece;

/// Counts what stands between spaces. In a script without spaces, two characters count as a word.
std::uint64_t count_words(std::string_view text) {
  std::uint64_t halves = 0;
  bool is_in_word = false;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = next_code_point(text, offset);
    const bool is_gap = c == ' ' || c == '\n' || c == '\t';
    if (!is_gap && !is_in_word) halves += 2;
    if (is_in_word && c >= 0x80 && is_written_without_spaces(c) && !is_mark(c)) ++halves;
    is_in_word = !is_gap;
  }
  return halves / 2;
}

/// Chooses the cuts in a section. Each place between two pieces has a rank that depends only on the words
/// after it, and a stretch that is too long is cut at its best place. So an edit moves no cut that is not
/// next to it.
class Cutter {
 public:
  Cutter(const Article& article, const std::vector<Piece>& pieces, std::uint64_t most_words)
      : article_(article), pieces_(pieces), most_words_(most_words) {
    constexpr std::size_t kRankedBytes = 64;
    for (const Piece& piece : pieces) {
      words_before_.push_back(words_before_.back() + count_words(piece.text));
      ranks_.emplace_back(piece.goes_on, hash64(std::string_view(piece.text).substr(0, kRankedBytes)));
    }
  }

  /// Visits each chunk's first piece and its text, in order.
  void cut(std::size_t first, std::size_t end,
           const std::function<void(const Piece&, std::string)>& visit) const {
    if (words_between(first, end) <= most_words_ || end - first == 1) {
      // The markers of lists and a table's header count too.
      std::string text = markdown::join_pieces(article_, std::span(pieces_).subspan(first, end - first));
      if (end - first == 1 || count_words(text) <= most_words_) return visit(pieces_[first], std::move(text));
    }
    const std::size_t place = best_place(first, end);
    cut(first, place, visit);
    cut(place, end, visit);
  }

 private:
  [[nodiscard]] std::uint64_t words_between(std::size_t first, std::size_t end) const {
    return words_before_[end] - words_before_[first];
  }

  /// Returns the best place that leaves no scrap on either side. Of equal ones, it takes the middle.
  [[nodiscard]] std::size_t best_place(std::size_t first, std::size_t end) const {
    const auto rank = [&](std::size_t place) {
      const bool leaves_scrap =
          5 * std::min(words_between(first, place), words_between(place, end)) < most_words_;
      return std::tuple(leaves_scrap, ranks_[place], std::max(place - first, end - place));
    };
    std::size_t best = first + 1;
    for (std::size_t place = best + 1; place < end; ++place) {
      if (rank(place) < rank(best)) best = place;
    }
    return best;
  }

  const Article& article_;
  const std::vector<Piece>& pieces_;
  const std::uint64_t most_words_;
  std::vector<std::uint64_t> words_before_{0};
  std::vector<std::pair<bool, std::uint64_t>> ranks_;
};

/// Returns the section's pieces, with a block that is too long as its sentences.
std::vector<Piece> small_pieces(const Article& article, const PageSection& section, std::uint64_t most_words,
                                const markdown::Style& style, SentenceBreaker& breaker) {
  std::vector<Piece> pieces;
  for (Piece& piece : markdown::pieces_of(article, section, style)) {
    if (piece.block == nullptr || piece.block->begin == piece.block->end ||
        count_words(markdown::join_pieces(article, {&piece, 1})) <= most_words) {
      pieces.push_back(std::move(piece));
      continue;
    }
    const Block& block = *piece.block;
    // Each sentence looks at the block's spans, so a block with very many of both loses its markup.
    constexpr std::size_t kMostLooks = 10'000'000;
    const std::vector<std::string_view> sentences = sentences_in(article, block, breaker);
    Block source = block;
    if (sentences.size() * block.span_count > kMostLooks) source.span_count = 0;
    for (const std::string_view sentence : sentences) {
      const auto begin = static_cast<std::uint32_t>(sentence.data() - article.page.text.data());
      const bool goes_on = begin > block.begin;
      pieces.push_back(
          {markdown::inline_text(article, source, begin, begin + static_cast<std::uint32_t>(sentence.size()),
                                 style),
           block.container, &block, goes_on,
           goes_on && (article.page.text[begin - 1] == ' ' || ByteSet("*`$")(pieces.back().text.back()))});
    }
  }
  return pieces;
}

std::string hexadecimal(std::uint64_t number) { return fmt::format("{:016x}", number); }

}  // namespace

std::vector<Chunk> chunks_of(const PageView& page, const std::string& page_key, std::uint64_t most_words,
                             const markdown::Style& style, SentenceBreaker& breaker) {
  constexpr std::size_t kNamingBytes = 64;
  const Article& article = page.article;
  const PageContent& content = article.page;
  std::vector<Chunk> chunks;
  std::vector<const PageSection*> path;
  std::unordered_map<std::uint64_t, std::uint64_t> uses;
  const auto unique = [&](std::uint64_t name) { return combine_hashes(name, uses[name]++); };
  for (const PageSection& section : page.sections) {
    while (!path.empty() && path.back()->level() >= section.level()) path.pop_back();
    const bool is_title = section.level() == 1 && page.heading_of(section) == content.title;
    if (section.level() > 0 && !is_title) path.push_back(&section);
    const std::vector<Piece> pieces = small_pieces(article, section, most_words, style, breaker);
    if (pieces.empty()) continue;

    Chunk chunk{
        .page_id = content.ids.page_id > 0 ? std::optional(content.ids.page_id) : std::nullopt,
        .title = content.title,
        .url = path.empty() ? content.url : content.url + "#" + percent_encode(section.anchor, "%\"<>`#")};
    for (const PageSection* each : path) chunk.headings.emplace_back(page.heading_of(*each));
    const std::uint64_t section_name = unique(hash64(join(chunk.headings, "\n")));
    Cutter(article, pieces, most_words).cut(0, pieces.size(), [&](const Piece& first, std::string text) {
      // A section's first chunk is named by the section, and each later one by how it starts.
      const std::string_view start =
          &first == pieces.data() ? "" : std::string_view(first.text).substr(0, kNamingBytes);
      chunk.id = page_key + "-" + hexadecimal(unique(combine_hashes(section_name, hash64(start))));
      chunk.hash = hexadecimal(hash64(text));
      chunk.text = std::move(text);
      chunks.push_back(chunk);
    });
  }
  return chunks;
}

}  // namespace wikicrawl
