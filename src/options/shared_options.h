#pragma once

#include "options/option.h"

namespace wikicrawl {

// Each of these makes the row of an option that several structs have.

template <typename Options>
Option<Options> outside_option() {
  return option("outside", &Options::outside, "Also the pages of other sites, which --scope follow led to");
}

template <typename Options>
Option<Options> site_option() {
  return option("site", &Options::sites, "HOST", "Only the pages of this site of the crawl").with_commas();
}

template <typename Options>
Option<Options> max_degraded_option() {
  return percent_option("max-degraded-percent", &Options::max_degraded_percent,
                        "The corpus is incomplete if over P% of its pages are degraded (default: 1)");
}

template <typename Options>
OptionTable<Options> word_check_options() {
  return {path_option("require-words", &Options::require_words, "FILE",
                      "Do not publish if a word list lacks one of these words"),
          path_option("forbid-words", &Options::forbid_words, "FILE",
                      "Do not publish if a word list has one of these words")};
}

}  // namespace wikicrawl
