// Fills a store with small dictionary pages and queued URLs, for scripts/bench.
#include <fmt/format.h>

#include <random>

#include "base/parallel.h"
#include "engines/mediawiki/layout.h"
#include "frontier/imported_pages.h"
#include "ingest/page_pipeline.h"

namespace wikicrawl {
namespace {

struct Size {
  std::uint64_t pages = 0;
  std::uint64_t queued = 0;
  std::uint64_t padding = 0;  ///< Bytes of noise in each original, which stand for a real page's markup.
};

/// A different word for each number, in no order.
std::string word_of(std::uint64_t number) {
  std::string word;
  for (auto rest = static_cast<std::uint32_t>(number * 2654435761U); rest > 0; rest /= 26)
    word += static_cast<char>('a' + (rest % 26));
  return word + "s";
}

/// Its ten rare words make a vocabulary that does not fit in memory.
FetchResult page_of(std::uint64_t number, const Size& size, const CrawlRecord& crawl,
                    const PagePipeline& pipeline) {
  std::mt19937 random(static_cast<unsigned>(number));
  std::string text = "==English==\n===Noun===\n{{en-noun}}\n# ";
  text += number % 2 == 0 ? "{{plural of|en|" + word_of(number / 2) + "}}\n\n"
                          : (number % 9 == 0 ? "{{lb|en|obsolete}} " : "");
  for (int i = 0; i < 10; ++i) text += "the " + word_of(random() % 20'000'000) + " ";
  for (int i = 0; i < 5; ++i) text += "[[" + word_of(random() % size.pages) + "]] ";
  text += "<!--";
  for (std::uint64_t i = 0; i < size.padding; ++i) text += static_cast<char>('?' + (random() % 64));
  text += "-->";
  const Wiki& wiki = crawl.wikis[0];
  const std::string title = word_of(number);
  return std::get<Fetched>(pipeline
                               .process({.url = mediawiki::url_of(wiki.layout, title),
                                         .body = Wikitext{text},
                                         .fetched_at = 1,
                                         .wiki = &wiki,
                                         .title = title})
                               .result);
}

void generate(const std::string& location, const Url& base, const Size& size) {
  const auto [pages, queued, padding] = size;
  const std::uint64_t batch_size = padding > 0 ? 10'000 : 100'000;
  const Wiki wiki{{base, ""}, "en", "Testwiki", {}, true};
  const CrawlRecord crawl{{mediawiki::url_of(wiki.layout, word_of(0))}, {base.authority()}, {}, {wiki}};
  const FrontierRules rules{[](const Url&, Depth) { return Decision{}; }};
  const PagePipeline pipeline(crawl.settings);
  const auto store = open_store(location, Access::Create);
  for (std::uint64_t first = 0; first < pages + queued; first += batch_size) {
    std::vector<FetchResult> batch(first < pages ? std::min(batch_size, pages - first) : 0);
    in_parallel(batch.size(), [&](std::size_t i) { batch[i] = page_of(first + i, size, crawl, pipeline); });
    store->write([&](Transaction& transaction) {
      CrawlTransaction txn(transaction, rules);
      for (const FetchResult& page : batch) import_page(txn, std::get<Fetched>(page).url, page, 1);
      for (std::uint64_t number = first + batch.size(); number < std::min(first + batch_size, pages + queued);
           ++number)
        txn.queue.add_unlinked(mediawiki::url_of(wiki.layout, word_of(number)), true);
      txn.save();
      transaction.put_crawl(crawl);
    });
  }
}

}  // namespace
}  // namespace wikicrawl

int main(int count, char** arguments) try {
  if (count != 6)
    throw std::invalid_argument("usage: generate_store STORE WIKI_BASE_URL PAGES QUEUED PADDING");
  wikicrawl::generate(arguments[1], wikicrawl::require_url(arguments[2]),
                      {std::stoull(arguments[3]), std::stoull(arguments[4]), std::stoull(arguments[5])});
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
