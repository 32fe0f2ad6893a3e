#include "wikitext/lua/data_digests.h"

#include <algorithm>

namespace wikicrawl::wikitext {
namespace {

/// A table with more entries is tracked. Those of the tables within it count too.
constexpr std::size_t kMostEntriesOfAValue = 64;

// Seeds that keep the digests of different kinds apart.
constexpr std::uint64_t kOfATrackedTable = 1;
constexpr std::uint64_t kOfContents = 2;
constexpr std::uint64_t kOfANumber = 3;

DataKey number_of(std::uint64_t hash) { return static_cast<DataKey>(1 + (hash % UINT16_MAX)); }

}  // namespace

DataKey number_of_key(const DataTable& table, const DataValue& key) {
  return number_of(combine_hashes(table.path, hash_of_key(key)));
}

DataKey number_of_loop(const DataTable& table) { return number_of(table.path); }

class DataDigests::Visitor {
 public:
  struct Summary {
    std::uint64_t digest;
    std::size_t entries;
  };

  Visitor(const DataTree& tree, DataDigests& out) : tree_(tree), digests_(out.digests_) {}

  /// A table's digest includes its path, so it shows which keys share one table.
  Summary visit(DataTable& table, std::uint64_t path, bool is_root) {
    const Summary tracked{combine_hashes(kOfATrackedTable, table.path != 0 ? table.path : path),
                          kMostEntriesOfAValue + 1};
    if (table.path != 0) return table.digest != 0 ? Summary{table.digest, 1} : tracked;
    table.path = path;
    const std::size_t first = digests_.size();
    Summary whole{combine_hashes(kOfContents, path), table.entries.size()};
    for (const auto& [key, value] : table.entries) {
      const std::uint64_t place = combine_hashes(path, hash_of_key(key));
      const Summary inner = summary_of(value, place | 1U);
      digests_.emplace_back(number_of(place), combine_hashes(place, inner.digest));
      whole = {combine_hashes(whole.digest, digests_.back().second), whole.entries + inner.entries};
    }
    if (!is_root && whole.entries <= kMostEntriesOfAValue) {
      digests_.resize(first);
      table.digest = whole.digest | 1U;
      return {table.digest, whole.entries};
    }
    table.tracked_in = &tree_;
    digests_.emplace_back(number_of_loop(table), whole.digest);
    return tracked;
  }

 private:
  Summary summary_of(const DataValue& value, std::uint64_t path) {
    if (DataTable* const* table = std::get_if<DataTable*>(&value)) return visit(**table, path, false);
    const auto* number = std::get_if<double>(&value);
    return {number != nullptr ? combine_hashes(kOfANumber, std::bit_cast<std::uint64_t>(*number))
                              : hash_of_key(value),
            0};
  }

  const DataTree& tree_;
  std::vector<std::pair<DataKey, std::uint64_t>>& digests_;
};

DataDigests::DataDigests(DataTree& tree) {
  Visitor(tree, *this).visit(tree.root(), 1, true);
  std::ranges::sort(digests_);
  std::vector<std::pair<DataKey, std::uint64_t>> sums{{kAllKeys, 0}};
  for (const auto& [number, digest] : digests_) {
    if (sums.back().first != number) sums.emplace_back(number, 0);
    sums.back().second += digest;
    sums.front().second += digest;
  }
  digests_ = std::move(sums);
}

std::uint64_t DataDigests::of(DataKey number) const {
  const auto found = std::ranges::lower_bound(digests_, std::pair(number, std::uint64_t{0}));
  return found != digests_.end() && found->first == number ? found->second : 0;
}

}  // namespace wikicrawl::wikitext
