#pragma once

#include "extract/language_choice.h"
#include "store/store.h"

// Which of a store's pages a command reads.
namespace wikicrawl {

/// Limits the snapshot's scans. `sites` are hosts or URLs, as people type them; empty means all. Throws a
/// usage Error for one that the crawl does not have.
void select_pages(Snapshot& snapshot, bool with_outside_pages, const Strings& sites);

/// Also limits them to the pages in any of the categories, if some are given. Warns of one that has no page.
void select_categories(Snapshot& snapshot, const Strings& categories);

/// Returns whether the page is written in that language or, on a dictionary, has an entry for it.
bool is_in_language(const PageHead& head, const LanguageChoice& language);

/// Returns the language that most pages are written in; empty if none says.
std::string commonest_language(const Snapshot& snapshot);
/// Names the first few of these languages in English, for a message.
std::string describe_languages(const StringSet& languages);

}  // namespace wikicrawl
