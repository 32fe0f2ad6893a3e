#include <fmt/format.h>

#include "base/strings.h"
#include "wikicrawl/words.h"

namespace wikicrawl {

std::string Verdict::describe() const {
  const std::string counts =
      count > 0 ? fmt::format(", counted {} on {}", counted(count, "time"), counted(pages, "page")) : "";
  std::string reason = origin.empty() ? "its source does not have it" : origin + counts;
  if (!counted_as.empty())
    reason = fmt::format("it only starts sentences, so it is counted as \"{}\"", counted_as);
  if (!is_listed && !removed_by.empty()) reason += fmt::format(", but {} removed it", removed_by);
  if (!is_listed && may_lack_labels) reason += ", as a failed or missing template may have lost its labels";
  if (!is_listed && !needs.empty()) reason += fmt::format(", which takes {}", needs);
  if (origin.empty() && counted_as.empty() && !other_spelling.empty())
    reason += fmt::format(". It has \"{}\"", other_spelling);
  const std::string spelling = is_listed && listed_as != word ? fmt::format(" as \"{}\"", listed_as) : "";
  return printable(
      fmt::format("\"{}\" is {} the list{}: {}.", word, is_listed ? "in" : "not in", spelling, reason));
}

}  // namespace wikicrawl
