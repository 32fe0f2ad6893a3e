#pragma once

#include <string_view>

namespace wikicrawl {

/// Returns whether a wiki is a Wiktionary or a mirror of one. Any one of these is enough, and each may be
/// empty:
/// - the host has the label "wiktionary"
/// - the site name has an edition's name, such as "Wiktionnaire", as a whole word
/// - the database is named like "enwiktionary"
bool is_wiktionary(std::string_view host, std::string_view site_name = {}, std::string_view database = {});

}  // namespace wikicrawl
