#pragma once

#include <string>

#include "extract/dictionary/edition.h"
#include "wikitext/page_source.h"

namespace wikicrawl {

/// What a template that the source lacks would show, by the edition's table or data/templates.tsv: wikitext
/// in the edition's own markup, and nothing for most unlisted ones. `edition` may be null.
std::string stand_in_for(const wikitext::MissingTemplateCall& missing, const Edition* edition);

}  // namespace wikicrawl
