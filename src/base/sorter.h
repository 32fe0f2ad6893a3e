#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/sorted_run.h"

namespace wikicrawl {

/// Writes a number in big-endian order, so that keys sort as their numbers do.
std::string number_key(std::uint64_t number, std::size_t width = 8);
std::uint64_t read_number(std::string_view key);

/// An external sort by the bytes of the keys, in bounded memory: what does not fit spills to a temporary
/// file. It is stable.
class Sorter {
 public:
  using Visit = std::function<void(std::string_view key, std::string_view value)>;
  static constexpr std::size_t kDefaultMemory = std::size_t{48} << 20U;

  /// Shortens the keys in the temporary file, where a part of each can be computed from the rest.
  struct KeyPacking {
    std::function<void(std::string_view key, std::string& packed)> pack;
    std::function<void(std::string_view packed, std::string& key)> unpack;
  };

  explicit Sorter(std::size_t memory = kDefaultMemory, KeyPacking packing = {})
      : memory_(memory), packing_(std::move(packing)) {}

  void add(std::string_view key, std::string_view value);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Reads the records in order, one at a time. It is valid until the next add(), and its views until it
  /// moves.
  class Cursor {
   public:
    explicit Cursor(const Sorter& sorter, bool frees_disk = false);

    /// Moves to the next record. Returns false at the end.
    bool next();

    std::string_view key;
    std::string_view value;

   private:
    bool next_of_runs();

    const Sorter& sorter_;
    std::size_t index_ = 0;  ///< Of the next item, or of the next run to begin.
    std::vector<std::shared_ptr<RunReader>> runs_;
    std::vector<std::string> keys_;  ///< Each run's current one.
    std::vector<std::size_t>
        heap_;  ///< The runs that have a record. After next(), the last is the current one.
  };

  /// Visits the records in order. It may be called again, and the views are valid during the visit.
  void for_each(const Visit& visit) const;
  /// Visits them for the last time, and meanwhile gives back their space on the disk.
  void drain(const Visit& visit);
  /// Visits each key once, with its values in the order in which they were added.
  void for_each_group(const std::function<void(std::string_view key,
                                               const std::vector<std::string_view>& values)>& visit) const;

 private:
  struct Item {
    std::uint64_t key_part;  ///< Eight bytes of the key, so that sorting seldom reads the record.
    std::uint64_t place;
  };

  void sort_items() const;
  void spill() const;

  std::size_t memory_;
  KeyPacking packing_;
  std::uint64_t size_ = 0;
  // Mutable, because the first read finishes the sort.
  mutable std::string records_;
  mutable std::vector<Item> items_;
  mutable bool is_sorted_ = true;
  mutable std::unique_ptr<TempFile> file_;
  mutable std::vector<std::size_t> run_ends_;
};

}  // namespace wikicrawl
