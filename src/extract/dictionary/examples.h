#pragma once

#include "extract/dictionary/edition.h"
#include "html/document.h"
#include "model/article.h"

namespace wikicrawl {

/// Adds the usage example in an element to the sense, with its translation and source. `lead` is text at its
/// start that is no part of it, such as "[1]".
void read_example(const html::Node& element, const Edition& edition, const Entry& entry, Sense& sense,
                  std::string_view lead = "");

/// Adds the quotation of a list's item, which has its source first and its text below.
void read_quotation(const html::Node& item, const Edition& edition, const Entry& entry, Sense& sense);

/// Returns the text of a note below a sense, without its translation and the lists below it.
std::string text_of_note(const html::Node& note, const Edition& edition);

}  // namespace wikicrawl
