#include <wikicrawl/corpus.h>
#include <wikicrawl/crawl.h>
#include <wikicrawl/extract.h>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 3) return 2;
  wikicrawl::CrawlOptions options;
  options.urls = {argv[1]};
  options.store = argv[2];
  wikicrawl::crawl(options);

  const wikicrawl::Corpus corpus(options.store);
  std::cout << corpus.status().state << '\n';
  for (const wikicrawl::Word& word : corpus.words()) std::cout << word.word << '\n';
  int pages = 0;
  int entries = 0;
  corpus.for_each_page([&](const wikicrawl::Page&) { ++pages; });
  corpus.for_each_entry(
      [&](const wikicrawl::Entry& entry) { entries += static_cast<int>(entry.senses.size()); });
  const auto page = wikicrawl::extract(
      "<script>RLCONF={\"wgPageName\":\"ox\"}</script><div id=mw-content-text><h2>English</h2><h3>Noun</h3>"
      "<p><b class=headword lang=en>ox</b> (<i>plural</i> <b lang=en>oxen</b>)",
      argv[1]);
  std::cout << page.entries.at(0).inflections.at(0).tags.at(0) << '\n';
  std::cout << pages << ' ' << entries << ' ' << wikicrawl::extract("<p>Gr&uuml;n", argv[1]).page.text
            << '\n';
} catch (const wikicrawl::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
