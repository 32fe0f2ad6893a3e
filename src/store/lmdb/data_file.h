#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace wikicrawl::lmdb {

/// Returns the page numbers in a value of LMDB's table of free pages, or nothing if it is damaged.
std::optional<std::vector<std::uint64_t>> read_free_list(std::string_view value);

/// Reads LMDB's data file without LMDB, which trusts its pages and stops at the first bad one. It knows the
/// 64-bit layouts of LMDB 0.9 and 1.0, and makes no use of a page that it has not checked.
class DataFile {
 public:
  using Visit = std::function<void(std::string_view key, std::string_view value)>;

  struct Tree {
    std::uint64_t records = 0;
    std::uint64_t root = 0;
  };

  /// What one commit left. The file has its last two.
  struct Commit {
    Tree free_pages;
    Tree tables;
    std::uint64_t last_page = 0;
    std::uint64_t number = 0;
  };

  explicit DataFile(const std::string& path);

  /// Returns "0.9" or "1.0". Neither version of LMDB reads the other's files.
  [[nodiscard]] const char* lmdb_version() const { return layout_.version; }

  /// Returns those whose header is readable, the latest first.
  [[nodiscard]] const std::vector<Commit>& commits() const { return commits_; }
  [[nodiscard]] std::uint64_t page_count() const { return page_count_; }

  /// Parses a value of the tree of tables.
  static Tree tree_in(std::string_view value);

  /// Visits each readable record, and marks the pages that it uses in `used`, which has page_count() items.
  /// Pages that are marked already count as unreadable. Returns false if any was.
  bool walk(const Tree& tree, std::vector<bool>& used, const Visit& visit) const;
  /// Does nothing unless the page is a leaf.
  void visit_leaf(std::uint64_t number, const Visit& visit) const;

 private:
  struct Layout {
    const char* version;
    std::size_t header_bytes;  ///< Of a page.
    std::size_t offset_base;   ///< Where in a page the offsets of its nodes count from.
  };
  static constexpr Layout kOldLayout{"0.9", 16, 0};
  static constexpr Layout kNewLayout{"1.0", 24, 24};

  void read_commits();
  [[nodiscard]] std::uint64_t kind_of(std::string_view page) const;
  /// Returns a page's nodes. Each runs to the end of the page. One that lies outside it is empty.
  [[nodiscard]] std::vector<std::string_view> nodes_of(std::string_view page) const;
  /// Reads bytes of the file. Empty if the disk or the file's length does not allow it.
  [[nodiscard]] std::string read(std::uint64_t offset, std::uint64_t size) const;
  [[nodiscard]] std::string read_page(std::uint64_t number) const;
  bool visit_records(std::string_view leaf, std::vector<bool>* used, const Visit& visit) const;

  FileDescriptor file_;
  Layout layout_ = kOldLayout;
  std::uint64_t size_ = 0;
  std::uint64_t page_size_ = 0;
  std::uint64_t page_count_ = 0;
  std::vector<Commit> commits_;
};

}  // namespace wikicrawl::lmdb
