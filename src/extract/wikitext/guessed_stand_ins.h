#pragma once

#include "extract/wikitext/template_call.h"

namespace wikicrawl {

/// For a dictionary's template that no table lists. Its name and its place show whether it is a language, a
/// heading, a headword line or a label.
std::string guess_stand_in(const TemplateCall& call, const TemplatePlace& place, const Edition& edition);

}  // namespace wikicrawl
