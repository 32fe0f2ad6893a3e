#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Nothing within a dump says whether it holds a whole wiki, but the names that publishers give do.

namespace wikicrawl {

/// One file of a dump that is split by page ids.
struct DumpPart {
  std::string dump;  ///< What the names of all its parts begin with.
  std::int64_t first_page = 0;
  std::int64_t last_page = 0;
};

/// Parses a name like enwiki-2026-12-01-p1p10.xml.bz2 or enwiki-20261201-pages-articles1.xml-p1p41242.bz2.
std::optional<DumpPart> part_of_dump(std::string_view file_name);

/// Returns the day in a name like enwiki-20261201-pages-articles.xml or enwiki-2026-12-01-p1p10.xml; else 0.
std::int64_t date_of_dump(std::string_view file_name);

inline constexpr int kUserNamespace = 2;

/// Returns whether it is one of the namespaces that Wikimedia's pages-articles leaves out.
constexpr bool is_user_or_talk(int namespace_id) {
  return namespace_id == kUserNamespace || namespace_id % 2 == 1;
}

/// Returns whether the name is that of a dump with every page of these namespaces, in one file.
bool names_whole_dump(std::string_view file_name, const std::vector<int>& namespaces);

}  // namespace wikicrawl
