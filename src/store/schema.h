#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace wikicrawl {

/// Raise it when an older program could not safely write the store, and add a step to migrations.cpp.
inline constexpr std::uint32_t kStoreFormat = 6;

enum class Table : std::uint8_t {
  Values,
  UrlIds,
  Urls,
  Queue,
  ByState,
  Links,
  Pages,
  Texts,
  Entries,
  Originals,
  ByText,  ///< Empty from format 6 on, as is the next. Checksums depend on the numbers of the later ones.
  Duplicates,
  Changes,
  LastChanges,
  Outages,
  RawPages,
};

struct TableSpec {
  Table table;
  const char* name;
  std::uint32_t since_format = 1;  ///< In a store of an older format it reads as empty.
};

/// In the order of Table. Opening a store for writing creates those that it lacks.
inline constexpr auto kTables = std::to_array<TableSpec>({
    {Table::Values, "values"},
    {Table::UrlIds, "url-ids"},
    {Table::Urls, "urls"},
    {Table::Queue, "queue"},
    {Table::ByState, "by-state"},
    {Table::Links, "links"},
    {Table::Pages, "pages"},
    {Table::Texts, "texts"},
    {Table::Entries, "entries"},
    {Table::Originals, "originals"},
    {Table::ByText, "by-text"},
    {Table::Duplicates, "duplicates"},
    {Table::Changes, "changes"},
    {Table::LastChanges, "last-changes"},
    {Table::Outages, "outages", 2},
    {Table::RawPages, "raw-pages", 3},
});
inline constexpr std::size_t kTableCount = kTables.size();

constexpr const TableSpec& spec_of(Table table) { return kTables.at(static_cast<std::size_t>(table)); }

// Keys of Table::Values whose values every release can read, as they are plain text.

inline constexpr std::string_view kFormatKey = "format";
/// Present while the migration to the stored format is unfinished. It says how far that has come.
inline constexpr std::string_view kMigrationKey = "migration";
/// Present until a copy is whole.
inline constexpr std::string_view kUnfinishedCopyKey = "unfinished-copy";

}  // namespace wikicrawl
