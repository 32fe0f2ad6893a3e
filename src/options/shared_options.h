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
Option<Options> category_option() {
  return option("category", &Options::categories, "NAME", "Only the pages in this category");
}

template <typename Options>
Option<Options> abbreviations_option() {
  return path_option("abbreviations", &Options::abbreviations, "FILE",
                     "No sentence ends at the abbreviations of this list");
}

/// Makes the rows that choose pages and their text.
template <typename Options>
OptionTable<Options> text_choice_options() {
  return {option("parts", &Options::parts, "KINDS",
                 "Only these: paragraph, heading, list, quote, table, infobox, caption, code, prose or all")
              .with_commas(),
          option("no-disambiguation", &Options::no_disambiguation, "Leave out disambiguation pages"),
          option("no-reference-sections", &Options::no_reference_sections,
                 "Leave out sections such as References, See also and External links"),
          option("min-words", &Options::min_words, "N", "Leave out pages of fewer words"),
          option("no-near-duplicates", &Options::no_near_duplicates,
                 "Of pages with nearly the same text, keep the first")};
}

template <typename Options>
Option<Options> max_degraded_option() {
  return percent_option("max-degraded-percent", &Options::max_degraded_percent,
                        "The corpus is incomplete if over P% of its pages are degraded (default: 1)");
}

/// Makes the rows that every output takes, whatever its kind.
inline OptionTable<OutputOptions> verdict_options() { return {max_degraded_option<OutputOptions>()}; }

template <typename Options>
OptionTable<Options> word_check_options() {
  return {path_option("require-words", &Options::require_words, "FILE",
                      "Do not publish if a word list lacks one of these words"),
          path_option("forbid-words", &Options::forbid_words, "FILE",
                      "Do not publish if a word list has one of these words")};
}

}  // namespace wikicrawl
