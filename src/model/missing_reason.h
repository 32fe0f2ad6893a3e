#pragma once

#include <cstdint>

#include "model/named_enum.h"

namespace wikicrawl {

/// Why a page that should exist is not accounted for. Stores and `status` hold the names.
enum class MissingReason : std::uint8_t {
  None,
  NotFound,    ///< A 404 or 410 that is not the wiki's own.
  Redirect,    ///< An HTTP redirect that the wiki did not make.
  WrongPage,   ///< Another title's page, or a file, came in its place.
  Failed,      ///< It was given up after errors, such as a cut page.
  Robots,      ///< robots.txt disallows it.
  IndexDelay,  ///< It says noindex for some days after each edit.
  Forbidden,   ///< The wiki does not let this reader see it.
};
inline constexpr auto kMissingReasonNames = std::to_array<std::string_view>(
    {"", "not-found", "redirect", "wrong-page", "failed", "robots", "index-delay", "forbidden"});

inline std::string_view name_of(MissingReason value) {
  return kMissingReasonNames.at(static_cast<std::size_t>(value));
}
inline bool parse_name(std::string_view name, MissingReason& value) {
  return find_enumerator(kMissingReasonNames, name, value);
}

}  // namespace wikicrawl
