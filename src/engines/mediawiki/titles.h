#pragma once

#include "engines/mediawiki/layout.h"

namespace wikicrawl::mediawiki {

/// Returns the id of a title's namespace: 0 unless it starts with the name of one and a colon.
int namespace_of(const Wiki& wiki, std::string_view title);
/// Adds the name to the wiki's own namespaces, unless it is known.
void learn_namespace(Wiki& wiki, const NamespaceName& seen);
/// Returns a title that a person typed as the wiki spells it; empty if no page can have it.
std::string canonical_title(const Wiki& wiki, std::string_view typed);
/// Returns whether a store keeps all pages of this namespace for templates to read: all but articles, users,
/// files and talk. Of those it keeps the ones that are read.
bool is_kept_for_templates(std::int64_t namespace_id);

/// Returns the URL of the page's text request; see kTextSuffix. It is the same under each name of a standard
/// namespace.
std::string text_request_url(const Wiki& wiki, int namespace_id, std::string_view title);

/// Returns the target of a redirect, from its wikitext; empty for any other page. Each language has its own
/// word after the #, so any word counts on a page that `is_marked` as a redirect.
std::string redirect_in(std::string_view text, bool is_marked);

}  // namespace wikicrawl::mediawiki
