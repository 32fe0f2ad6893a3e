#pragma once

#include <vector>

#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

struct DictionaryPage {
  std::vector<DictionaryEntry> entries;  ///< None if it is no dictionary page of a known edition.
  std::string edition;
};

/// The edition is the one of the page's language. Where the page names none, or only the default of
/// MediaWiki, it is the one whose markup fits best.
DictionaryPage read_entries(const html::Node& content, const PageContent& page);

}  // namespace wikicrawl
