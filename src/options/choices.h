#pragma once

#include <type_traits>

#include "base/strings.h"
#include "wikicrawl/crawl.h"
#include "wikicrawl/output.h"
#include "wikicrawl/wikitext.h"

namespace wikicrawl {

// Each of these returns the names of an enum's values, in their order.
inline Strings choices_of(LinkScope /*type*/) { return {"internal", "fringe", "follow"}; }
inline Strings choices_of(Fetch /*type*/) { return {"html", "wikitext"}; }
inline Strings choices_of(WordOptions::From /*type*/) { return {"", "headwords", "titles", "text"}; }
inline Strings choices_of(WordOptions::Sort /*type*/) { return {"alpha", "count", "bytes"}; }
inline Strings choices_of(WordOptions::Apostrophe /*type*/) { return {"keep", "straight", "curly"}; }
inline Strings choices_of(WordOptions::LabelRule /*type*/) { return {"every", "main", "any"}; }
inline Strings choices_of(WordOptions::Format /*type*/) {
  return {"txt", "tsv", "csv", "jsonl", "hunspell", "aspell", "cspell", "aosp", "symspell", "lexicon"};
}
inline Strings choices_of(PageOptions::Format /*type*/) { return {"jsonl", "text", "markdown", "sentences"}; }
inline Strings choices_of(DatasetOptions::Format /*type*/) { return {"text", "markdown"}; }
inline Strings choices_of(EntryOptions::Format /*type*/) { return {"jsonl", "kaikki", "stardict"}; }
inline Strings choices_of(GraphOptions::Format /*type*/) { return {"tsv", "graphml", "dot", "json"}; }
inline Strings choices_of(WikitextOptions::Format /*type*/) { return {"html", "text", "markdown"}; }

template <typename Enum>
std::string choice_name(Enum value) {
  return choices_of(value).at(static_cast<std::size_t>(value));
}

}  // namespace wikicrawl
