#pragma once

#include <cstdint>
#include <string>

#include "model/named_enum.h"

namespace wikicrawl {

/// Why a URL is not in the corpus. Stores and `status` hold the names.
enum class SkipReason : std::uint8_t {
  None,
  OtherSite,
  NotAnArticle,
  Namespace,
  Excluded,
  NotIncluded,
  Depth,
  Robots,
  LinksOnly,
  Noindex,
  NotHtml,
  RedirectAway,
  Language,
  NotInCategory,
  NotImported,
  Fringe,
  Unreachable,
  EndlessSeries,
  LongSeries,
  Forbidden,
};
inline constexpr auto kSkipReasonNames = std::to_array<std::string_view>({"",
                                                                          "other-site",
                                                                          "not-an-article",
                                                                          "namespace",
                                                                          "excluded",
                                                                          "not-included",
                                                                          "depth",
                                                                          "robots",
                                                                          "read-for-links",
                                                                          "noindex",
                                                                          "not-html",
                                                                          "redirect-off-site",
                                                                          "language",
                                                                          "not-in-category",
                                                                          "not-imported",
                                                                          "fringe",
                                                                          "outside-unreachable",
                                                                          "endless-series",
                                                                          "long-series",
                                                                          "forbidden"});

inline std::string_view name_of(SkipReason value) {
  return kSkipReasonNames.at(static_cast<std::size_t>(value));
}
inline bool parse_name(std::string_view name, SkipReason& value) {
  return find_enumerator(kSkipReasonNames, name, value);
}

constexpr bool ends_a_series(SkipReason skip) {
  return skip == SkipReason::EndlessSeries || skip == SkipReason::LongSeries;
}

struct Skip {
  SkipReason reason = SkipReason::None;
  std::string detail;  ///< For people.
};

}  // namespace wikicrawl
