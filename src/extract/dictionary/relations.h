#pragma once

#include <span>

#include "extract/dictionary/outline.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the words that the lists in `nodes` link to, or mark as being in the entry's language.
void read_relations(std::span<const html::Node> nodes, std::string_view kind, const Edition& edition,
                    Entry& entry);

/// Keeps the first of each.
void remove_repeated_relations(Entry& entry);

/// Reads a section of related words. An item such as "[1] word" is also for that sense.
void read_relation_section(const Section& section, const Edition& edition, Entry& entry);

/// Reads the related words in a note on one sense, for the sense and for the entry.
void read_sense_relations(const html::Node& note, std::string_view kind, const Edition& edition, Entry& entry,
                          Sense& sense);

/// Returns the numbers that a line such as "[1, 2a] text" starts with.
Strings sense_numbers_of(std::string_view line);

}  // namespace wikicrawl
