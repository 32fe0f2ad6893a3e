#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

struct DictionaryPage {
  std::vector<Entry> entries;
  UnknownParts unknown_parts;
};

struct PageIdentity {
  std::string_view title;
  std::string_view url;
  bool is_on_wiktionary = false;
};

/// Walks a page's sections, and gives each to the entries that it belongs to.
DictionaryPage read_dictionary_page(const html::Node& content, const PageIdentity& page,
                                    const Edition& edition);

}  // namespace wikicrawl
