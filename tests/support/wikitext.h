#pragma once

#include <map>

#include "extract/wikitext/reader.h"

namespace wikicrawl::testing {

/// A wiki in memory, with one reader for all its pages.
class SmallWiki {
 public:
  /// By their titles, with the namespace.
  using Pages = std::map<std::string, std::string>;

  explicit SmallWiki(const Pages& pages = {}, const std::string& language = "en",
                     const std::string& only_lang = "", const WikiSettings& settings = {});

  Article read(std::string_view wikitext, std::string_view title = "word") {
    return reader_.read({wikitext, title});
  }
  std::string text(std::string_view wikitext, std::string_view title = "word") {
    return read(wikitext, title).page.text;
  }
  bool are_unchanged(const DataReads& reads) { return reader_.are_unchanged(reads); }

  static constexpr std::int64_t kNow = 1'700'000'000;

 private:
  WikitextReader reader_;
};

/// A Wiktionary.
Wiki small_wiki(const std::string& language = "en");
std::unique_ptr<wikitext::PageSource> pages_in_memory(const SmallWiki::Pages& pages,
                                                      const std::string& language = "en",
                                                      const WikiSettings& settings = {});
/// Returns the source with these pages.
RenderSource source_with(const SmallWiki::Pages& pages, const std::string& language, RenderSource source);

}  // namespace wikicrawl::testing
