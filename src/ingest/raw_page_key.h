#pragma once

#include <string>

#include "base/hash.h"
#include "model/wiki.h"
#include "text/unicode.h"

namespace wikicrawl {

/// What the keys of all the wiki's raw pages start with.
inline std::string raw_page_prefix(const Wiki& wiki) { return digest(wiki.layout.base.str()).substr(0, 8); }

/// `name` is the title without its namespace, which can have several names.
inline std::string raw_page_key(const Wiki& wiki, int namespace_id, std::string_view name) {
  return raw_page_prefix(wiki)
      .append(std::to_string(namespace_id))
      .append(":")
      .append(wiki.capitalises_titles ? capitalised(name) : name);
}

}  // namespace wikicrawl
