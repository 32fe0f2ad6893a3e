#pragma once

#include "options/option.h"
#include "wikicrawl/search.h"

namespace wikicrawl {

inline OptionTable<SearchOptions> search_options() {
  return {option("limit", &SearchOptions::limit, "N", "How many results to show (default: {})"),
          option("offset", &SearchOptions::offset, "N", "How many results to skip"),
          option("lang", &SearchOptions::lang, "L",
                 "Only pages written in this language or, on a dictionary, with an entry for it"),
          option("rebuild", &SearchOptions::rebuild, "Rebuild the index first")};
}

}  // namespace wikicrawl
