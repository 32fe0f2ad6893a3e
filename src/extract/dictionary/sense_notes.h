#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Reads what stands below a definition: examples and labels for the sense, and related words for the entry.
/// `subsenses` is passed over.
void read_sense_notes(const html::Node& item, const html::Node* subsenses, const Edition& edition,
                      Sense& sense, Entry& entry);

/// Reads a list such as "[1] An example", whose numbers are those of the senses.
void read_numbered_examples(const html::Node& list, const Edition& edition, Entry& entry);

}  // namespace wikicrawl
