#include "views/near_duplicates.h"

#include <array>
#include <cstring>

#include "base/sorter.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kWordsInARun = 5;
// Two pages are compared if one band of their signatures is equal. That finds 95% of the pairs at the
// threshold.
constexpr std::size_t kBands = 16;
constexpr std::size_t kHashesInABand = 8;
constexpr std::size_t kLeastEqualPercent = 80;

using Signature = std::array<std::uint32_t, kBands * kHashesInABand>;

/// In a script without spaces, each character counts as a word.
std::vector<std::uint64_t> word_hashes(std::string_view text) {
  std::vector<std::uint64_t> hashes;
  std::size_t begin = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t here = offset;
    const char32_t c = next_code_point(text, offset);
    if (c != ' ' && c != '\n' && !is_written_without_spaces(c) && offset < text.size()) continue;
    hashes.push_back(hash64(text.substr(begin, (is_space(text[here]) ? here : offset) - begin)));
    begin = offset;
  }
  return hashes;
}

template <typename Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

Signature signature_of(std::string_view text) {
  static const auto factors = [] {
    Signature odd_numbers{};
    for (std::size_t i = 0; i < odd_numbers.size(); ++i)
      odd_numbers.at(i) = static_cast<std::uint32_t>(hash64(number_key(i))) | 1U;
    return odd_numbers;
  }();
  const std::vector<std::uint64_t> words = word_hashes(text);
  const std::size_t run = std::min(kWordsInARun, words.size());
  Signature least;
  least.fill(UINT32_MAX);
  for (std::size_t start = 0; start + run <= words.size(); ++start) {
    const auto hash = static_cast<std::uint32_t>(hash64(bytes_of(std::span(words).subspan(start, run))));
    for (std::size_t i = 0; i < least.size(); ++i) least[i] = std::min(least[i], hash * factors[i]);
  }
  return least;
}

bool are_alike(std::string_view signatures, std::size_t first, std::size_t second) {
  constexpr std::size_t kHashes = std::tuple_size_v<Signature>;
  const auto hash = [&](std::size_t page, std::size_t i) {
    return signatures.substr(((page * kHashes) + i) * sizeof(std::uint32_t), sizeof(std::uint32_t));
  };
  std::size_t equal = 0;
  for (std::size_t i = 0; i < kHashes; ++i) equal += hash(first, i) == hash(second, i) ? 1 : 0;
  return equal * 100 >= kHashes * kLeastEqualPercent;
}

}  // namespace

std::vector<UrlId> find_near_duplicates(const Snapshot& snapshot,
                                        const std::function<bool(const PageHead&)>& wanted) {
  std::vector<UrlId> ids;
  TempFile signatures;
  Output signature_file(signatures);
  Sorter by_band;
  snapshot.for_each_page([&](const PageHead& head) {
    if (head.text_digest.empty() || !wanted(head)) return;
    const Signature signature = signature_of(snapshot.article(head).page.text);
    const std::span<const std::uint32_t> hashes(signature);
    signature_file.write(bytes_of(hashes));
    for (std::size_t band = 0; band < kBands; ++band)
      by_band.add(number_key(hash64(bytes_of(hashes.subspan(band * kHashesInABand, kHashesInABand))) + band),
                  number_key(ids.size()));
    ids.push_back(head.id);
  });
  signature_file.finish();

  std::vector<bool> is_duplicate(ids.size());
  by_band.for_each_group([&](std::string_view /*band*/, const std::vector<std::string_view>& pages) {
    constexpr std::size_t kMostCompared = 20;  // Or pages made from one pattern would take quadratic time.
    for (std::size_t later = 1; later < pages.size(); ++later) {
      const std::size_t page = read_number(pages[later]);
      for (std::size_t earlier = 0; earlier < std::min(later, kMostCompared) && !is_duplicate[page];
           ++earlier)
        is_duplicate[page] = are_alike(signatures.content(), read_number(pages[earlier]), page);
    }
  });
  std::vector<UrlId> duplicates;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (is_duplicate[i]) duplicates.push_back(ids[i]);
  }
  return without_repeats(std::move(duplicates));
}

}  // namespace wikicrawl
