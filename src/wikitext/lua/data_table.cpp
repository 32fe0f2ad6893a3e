#include "wikitext/lua/data_table.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <memory>

#include "base/hash.h"

namespace wikicrawl::wikitext {
namespace {

/// So many entries are searched without an index.
constexpr std::size_t kFewEntries = 8;

/// Returns the slot of the index that has the key, or the free one where it belongs.
std::uint32_t& slot_for(DataTable& table, const DataValue& key) {
  for (std::uint64_t hash = hash_of_key(key);; ++hash) {
    std::uint32_t& slot = table.index[hash & (table.index.size() - 1)];
    if (slot == 0 || table.entries[slot - 1].key == key) return slot;
  }
}

}  // namespace

std::uint64_t hash_of_key(const DataValue& key) {
  if (const auto* text = std::get_if<std::string_view>(&key)) return hash64(*text);
  if (const auto* number = std::get_if<double>(&key))
    return combine_hashes(0, std::bit_cast<std::uint64_t>(*number + 0.0));  // -0 is the key 0.
  return std::get<bool>(key) ? 1 : 0;
}

const DataTable::Entry* DataTable::find(const DataValue& key) {
  if (const auto* number = std::get_if<double>(&key);
      number != nullptr && *number >= 1 && *number <= static_cast<double>(list_size)) {
    const Entry& item = entries[static_cast<std::size_t>(*number) - 1];
    if (item.key == key) return &item;
  }
  if (index.empty()) {
    const auto found = std::ranges::find(entries.subspan(list_size), key, &Entry::key);
    return found != entries.end() ? &*found : nullptr;
  }
  if (!std::exchange(is_indexed, true)) {
    for (std::size_t place = list_size; place < entries.size(); ++place)
      slot_for(*this, entries[place].key) = static_cast<std::uint32_t>(place + 1);
  }
  const std::uint32_t place = slot_for(*this, key);
  return place != 0 ? &entries[place - 1] : nullptr;
}

class DataTree::Copier {
 public:
  explicit Copier(DataTree& tree) : tree_(tree) {}

  DataTable* copy_table(const layout::Table& source, int depth) {
    constexpr int kMaxDepth = 200;
    if (const auto known = copies_.find(&source); known != copies_.end())
      return std::get<DataTable*>(known->second);
    if (depth > kMaxDepth) throw NotData("data for mw.loadData is nested too deeply");
    if (source.metatable != nullptr) throw NotData("data for mw.loadData contains a table with a metatable");
    DataTable& table = make<DataTable>(1)[0];
    copies_.emplace(&source, &table);
    const auto is_there = [](const layout::Value& value) { return !value.is_nil(); };
    table.entries = make<DataTable::Entry>(
        static_cast<std::size_t>(std::ranges::count_if(source.array(), is_there) +
                                 std::ranges::count_if(source.nodes(), is_there, &layout::Node::value)));
    table.list_size =
        static_cast<std::size_t>(std::ranges::find_if_not(source.array(), is_there) - source.array().begin());
    if (const std::size_t others = table.entries.size() - table.list_size; others > kFewEntries)
      table.index = make<std::uint32_t>(std::bit_ceil(2 * others));

    auto entry = table.entries.begin();
    for (std::size_t i = 0; i < source.array().size(); ++i) {
      if (is_there(source.array()[i]))
        *entry++ = {static_cast<double>(i + 1), copy(source.array()[i], depth)};
    }
    for (const layout::Node& node : source.nodes()) {
      if (!is_there(node.value)) continue;
      if (node.key.type > LUA_TSTRING) throw NotData("data for mw.loadData contains a table as a key");
      *entry++ = {copy(node.key, depth), copy(node.value, depth)};
    }
    return &table;
  }

 private:
  struct AddressHash {
    std::size_t operator()(const void* address) const {
      return (reinterpret_cast<std::uintptr_t>(address) * 0x9E3779B97F4A7C15) >> 32U;
    }
  };

  template <typename Item>
  std::span<Item> make(std::size_t count) {
    tree_.bytes_ += count * sizeof(Item);
    auto* items = static_cast<Item*>(
        tree_.memory_.allocate(std::max<std::size_t>(count * sizeof(Item), 1), alignof(Item)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }

  DataValue copy(const layout::Value& value, int depth) {
    switch (value.type) {
      case LUA_TBOOLEAN:
        return value.is_true();
      case LUA_TNUMBER:
        return value.number;
      case LUA_TSTRING:
        return copy_text(value.as<layout::String>()->text());
      case LUA_TTABLE:
        return copy_table(*value.as<layout::Table>(), depth + 1);
      default:
        throw NotData("data for mw.loadData contains unsupported data type 'function'");
    }
  }

  /// A long text is copied only once.
  DataValue copy_text(std::string_view text) {
    constexpr std::size_t kLongText = 48;
    const auto copy_bytes = [&] {
      const std::span<char> bytes = make<char>(text.size());
      std::ranges::copy(text, bytes.begin());
      return std::string_view(bytes.data(), bytes.size());
    };
    if (text.size() < kLongText) return copy_bytes();
    const auto known = copies_.find(text.data());
    return known != copies_.end() ? known->second : copies_.emplace(text.data(), copy_bytes()).first->second;
  }

  DataTree& tree_;
  tsl::robin_map<const void*, DataValue, AddressHash> copies_;
};

DataTree::DataTree(const layout::Value& value) {
  if (value.type != LUA_TTABLE) throw NotData("the module for mw.loadData did not return a table");
  root_ = Copier(*this).copy_table(*value.as<layout::Table>(), 0);
}

}  // namespace wikicrawl::wikitext
