#pragma once

#include "options/option.h"
#include "wikicrawl/wikitext.h"

namespace wikicrawl {

inline OptionTable<WikitextOptions> wikitext_options() {
  return {
      option("title", &WikitextOptions::title, "TITLE", "The title of the page (default: {})"),
      option("format", &WikitextOptions::format, "F", "{}"),
      option("site", &WikitextOptions::site, "HOST",
             "The wiki whose templates count, if the store has several"),
      option("lang", &WikitextOptions::lang, "L", "The wiki's language, if there is no store (default: {})")};
}

}  // namespace wikicrawl
