#pragma once

#include "extract/language_choice.h"
#include "extract/section.h"
#include "store/store.h"

namespace wikicrawl {

/// Which pages a text corpus has, and in what shape.
struct CorpusOptions {
  LanguageChoice language;
  bool no_disambiguation = false;
  bool no_reference_sections = false;
  bool no_near_duplicates = false;
  std::uint64_t min_words = 0;
  bool no_duplicates = false;  ///< Nor pages without text.
  bool with_sections = false;
  bool as_markdown = false;
};

struct CorpusPage {
  Page page;
  TextSections sections;  ///< If they were asked for.
};

/// Visits the pages in the order of their URLs. Returns how many there were, and warns if there was none.
std::uint64_t for_each_corpus_page(const Snapshot& snapshot, const CorpusOptions& options,
                                   const std::function<void(const CorpusPage&)>& visit);

}  // namespace wikicrawl
