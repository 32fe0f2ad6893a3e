#include "robots/page_directives.h"

#include "base/strings.h"

namespace wikicrawl {

void PageDirectives::add(std::string_view list, std::string_view agent) {
  const std::string lower = ascii_lower(list);
  bool addressed = true;
  for (std::string_view item : tokens(lower, ",;")) {
    if (contains(item, ":")) {
      const std::string_view name = trim(before(item, ":"));
      // These take a value; a date's "25 Jun 2030 15:00:00" has spaces.
      if (name.starts_with("max-") || name == "unavailable_after" || contains(name, " ")) continue;
      addressed = name == "*" || name == "robots" || equals_ignoring_case(name, agent);
      item = after(item, ":");
    }
    if (!addressed) continue;
    for (const std::string_view word : tokens(item, " \t")) {
      noindex |= word == "noindex" || word == "none";
      nofollow |= word == "nofollow" || word == "none";
    }
  }
}

}  // namespace wikicrawl
