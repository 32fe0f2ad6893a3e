#include "views/repeated_sentences.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kDigestBytes = 16;
constexpr std::size_t kPlaceBytes = 4;

}  // namespace

RepeatedSentences::RepeatedSentences(const PageReader& pages, unsigned threads, const Split& split) {
  Sorter by_digest;
  pages.read(
      PageReader::Order::ByUrl, threads,
      [&](const PageHead& /*head*/, PageView& page, unsigned thread) {
        std::string digests;
        split(page, thread, [&](std::string_view sentence) { digests += digest(sentence); });
        return digests;
      },
      [&](const PageHead& head, std::string_view digests) {
        for (std::size_t place = 0; place < digests.size() / kDigestBytes; ++place)
          by_digest.add(digests.substr(place * kDigestBytes, kDigestBytes),
                        number_key(head.id) + number_key(place, kPlaceBytes));
      });
  Sorter by_page(Sorter::kDefaultMemory / 2);
  std::string last;
  by_digest.drain([&](std::string_view key, std::string_view where) {
    if (key == last) by_page.add(where.substr(0, sizeof(UrlId)), where.substr(sizeof(UrlId)));
    last = key;
  });
  places_ = DiskMap(by_page);
}

std::vector<std::size_t> RepeatedSentences::in_page(UrlId page) const {
  std::vector<std::size_t> places;
  for (std::string_view rest = places_.find(number_key(page)); !rest.empty(); rest.remove_prefix(kPlaceBytes))
    places.push_back(read_number(rest.substr(0, kPlaceBytes)));
  std::ranges::sort(places);
  return places;
}

}  // namespace wikicrawl
