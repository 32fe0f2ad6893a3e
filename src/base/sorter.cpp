#include "base/sorter.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

namespace wikicrawl {
namespace {

/// A view of a stored record, which is two lengths, the key and the value.
struct Record {
  using Sizes = std::array<std::uint32_t, 2>;

  explicit Record(const char* start) {
    Sizes sizes{};
    std::memcpy(sizes.data(), start, sizeof sizes);
    key = {start + sizeof sizes, sizes[0]};
    value = {key.end(), sizes[1]};
  }

  [[nodiscard]] std::string_view bytes() const { return {key.begin() - sizeof(Sizes), value.end()}; }

  std::string_view key;
  std::string_view value;
};

/// Compares two runs by their first records. Of equal keys, the earlier run comes first.
bool comes_later(std::string_view left, std::string_view right) {
  const int order = Record(left.begin()).key.compare(Record(right.begin()).key);
  return order != 0 ? order > 0 : left.end() > right.end();
}

/// Packs seven bytes of the key from `depth` on, then their count (8 if more bytes follow).
std::uint64_t key_part(std::string_view key, std::size_t depth) {
  const std::size_t left = key.size() - depth;
  std::uint64_t part = 0;
  for (std::size_t i = 0; i < 7; ++i)
    part = (part << 8U) | (i < left ? static_cast<unsigned char>(key[depth + i]) : 0U);
  return (part << 8U) | std::min<std::size_t>(left, 8);
}

}  // namespace

std::string number_key(std::uint64_t number, std::size_t width) {
  std::string key(width, '\0');
  for (std::size_t i = width; i-- > 0; number >>= 8U) key[i] = static_cast<char>(number);
  return key;
}

std::uint64_t read_number(std::string_view key) {
  std::uint64_t number = 0;
  for (const char byte : key) number = (number << 8U) | static_cast<unsigned char>(byte);
  return number;
}

void Sorter::add(std::string_view key, std::string_view value) {
  const Record::Sizes sizes{static_cast<std::uint32_t>(key.size()), static_cast<std::uint32_t>(value.size())};
  const std::size_t needed = records_.size() + sizeof sizes + key.size() + value.size();
  if (needed + (items_.size() * sizeof(Item)) > memory_) spill();
  // Reserve once, as growing would copy the records. Untouched memory pages cost nothing.
  if (constexpr std::size_t kSmall = 1 << 16; needed > kSmall && records_.capacity() < memory_) {
    records_.reserve(memory_);
    items_.reserve(memory_ / (sizeof(Item) + sizeof sizes));
  }
  items_.push_back({0, records_.size()});
  records_.append(reinterpret_cast<const char*>(sizes.data()), sizeof sizes).append(key).append(value);
  is_sorted_ = false;
  ++size_;
}

void Sorter::sort_items() const {
  if (std::exchange(is_sorted_, true)) return;
  // Sorts by seven key bytes at a time, and reads the next seven only to break ties.
  std::vector<std::pair<std::span<Item>, std::size_t>> open{{items_, 0}};
  const auto in_order = [](const Item& left, const Item& right) {
    return left.key_part != right.key_part ? left.key_part < right.key_part : left.place < right.place;
  };
  while (!open.empty()) {
    const auto [items, depth] = open.back();
    open.pop_back();
    for (Item& item : items) item.key_part = key_part(Record(&records_[item.place]).key, depth);
    if (!std::is_sorted(items.begin(), items.end(), in_order))
      std::sort(items.begin(), items.end(), in_order);
    for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
      while (end < items.size() && items[end].key_part == items[first].key_part) ++end;
      if (end - first > 1 && (items[first].key_part & 0xFFU) == 8)
        open.emplace_back(items.subspan(first, end - first), depth + 7);
    }
  }
}

void Sorter::spill() const {
  if (items_.empty()) return;
  sort_items();
  if (!file_) file_ = std::make_unique<TempFile>();
  constexpr std::size_t kPiece = 1 << 18;
  std::string piece;
  for (const Item& item : items_) {
    piece += Record(&records_[item.place]).bytes();
    if (piece.size() < kPiece && &item != &items_.back()) continue;
    file_->append(piece);
    piece.clear();
  }
  run_ends_.push_back(file_->size());
  records_.clear();
  items_.clear();
}

Sorter::Cursor::Cursor(const Sorter& sorter) : sorter_(sorter) {
  if (!sorter.file_) {
    sorter.sort_items();
    return;
  }
  sorter.spill();
  sorter.records_.shrink_to_fit();
  sorter.items_.shrink_to_fit();
  std::size_t start = 0;
  for (const std::size_t end : sorter.run_ends_) {
    runs_.push_back(sorter.file_->content().substr(start, end - start));
    start = end;
  }
  std::ranges::make_heap(runs_, comes_later);
}

bool Sorter::Cursor::next() {
  constexpr std::size_t kAhead = 8;
  const std::vector<Item>& items = sorter_.items_;
  if (index_ == items.size() && runs_.empty()) return false;
  if (index_ + kAhead < items.size()) __builtin_prefetch(&sorter_.records_[items[index_ + kAhead].place]);
  const Record record(runs_.empty() ? &sorter_.records_[items[index_++].place] : runs_.front().begin());
  key = record.key;
  value = record.value;
  if (runs_.empty()) return true;
  std::ranges::pop_heap(runs_, comes_later);
  runs_.back().remove_prefix(record.bytes().size());
  if (runs_.back().empty()) {
    runs_.pop_back();
  } else {
    std::ranges::push_heap(runs_, comes_later);
  }
  return true;
}

void Sorter::for_each(const Visit& visit) const {
  for (Cursor cursor(*this); cursor.next();) visit(cursor.key, cursor.value);
}

void Sorter::for_each_group(
    const std::function<void(std::string_view key, const std::vector<std::string_view>& values)>& visit)
    const {
  std::string_view current;
  std::vector<std::string_view> values;
  for_each([&](std::string_view key, std::string_view value) {
    if (key != current && !values.empty()) {
      visit(current, values);
      values.clear();
    }
    current = key;
    values.push_back(value);
  });
  if (!values.empty()) visit(current, values);
}

}  // namespace wikicrawl
