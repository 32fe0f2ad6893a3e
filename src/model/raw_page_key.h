#pragma once

#include <string>

#include "base/hash.h"
#include "base/strings.h"
#include "model/rendering.h"
#include "model/wiki.h"
#include "text/unicode.h"

namespace wikicrawl {

/// Returns what the keys of all the wiki's raw pages start with.
inline std::string raw_page_prefix(const Wiki& wiki) { return digest(wiki.layout.base.str()).substr(0, 8); }

/// Returns a raw page's key in the store. `name` is the title without its namespace, which can have several
/// names.
inline std::string raw_page_key(const Wiki& wiki, int namespace_id, std::string_view name) {
  return raw_page_prefix(wiki)
      .append(std::to_string(namespace_id))
      .append(":")
      .append(wiki.capitalises_titles ? capitalised(name) : name);
}

/// Stands for the wiki that modules such as Dev:Arguments are imported from, in the keys of its raw pages.
inline Wiki library_wiki(std::string_view prefix) {
  return {.layout = {Url{"https", "library.invalid", "", std::string("/").append(prefix)}},
          .capitalises_titles = true};
}

/// Returns a raw page with its key, but without its content.
inline PackedRawPage raw_page_place(const Wiki& wiki, int namespace_id, std::string_view title) {
  const std::string_view name = namespace_id == 0 ? title : after(title, ":");
  return {.key = raw_page_key(wiki, namespace_id, name),
          .namespace_id = namespace_id,
          .hash = hash_of_page(namespace_id, name),
          .title = std::string(title)};
}

}  // namespace wikicrawl
