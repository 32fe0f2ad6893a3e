#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/sorter.h"

namespace wikicrawl {

/// A map in temporary files, so it takes no memory of its own. Any thread may read it.
class DiskMap {
 public:
  DiskMap() = default;
  /// Takes the sorter's records. The values of one key are concatenated.
  explicit DiskMap(const Sorter& sorter);

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Returns the key's place in the order of the keys.
  [[nodiscard]] std::optional<std::size_t> place_of(std::string_view key) const;
  [[nodiscard]] std::string_view key_at(std::size_t place) const { return field(2 * place); }
  [[nodiscard]] std::string_view value_at(std::size_t place) const { return field((2 * place) + 1); }
  /// Returns the key's value; empty if there is none.
  [[nodiscard]] std::string_view find(std::string_view key) const;

 private:
  [[nodiscard]] std::string_view field(std::size_t index) const;

  std::unique_ptr<TempFile> field_file_;
  std::unique_ptr<TempFile> offset_file_;
  std::string_view fields_;   ///< Keys and values in turn.
  std::string_view offsets_;  ///< Of each field, and of the end.
  std::size_t size_ = 0;
};

}  // namespace wikicrawl
