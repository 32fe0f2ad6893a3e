#pragma once

#include "model/wiki.h"
#include "model/wiki_settings.h"

namespace wikicrawl::wikitext {

/// Fills in what `known` lacks: from Wikimedia's table, the wiki's language and MediaWiki's defaults. Only
/// the interwiki map, the magic words and the extension tags can stay unknown.
WikiSettings with_defaults(const Wiki& wiki, const WikiSettings& known);

/// Returns the interwikis for a wiki whose map is unknown: the languages, Wikimedia's projects and a few
/// common sites.
const std::vector<Interwiki>& usual_interwikis();

}  // namespace wikicrawl::wikitext
