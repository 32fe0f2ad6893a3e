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

  std::string_view key;
  std::string_view value;
};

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
  RunWriter run(*file_);
  std::string packed;
  for (const Item& item : items_) {
    const Record record(&records_[item.place]);
    if (packing_.pack) packing_.pack(record.key, packed);
    run.add(packing_.pack ? packed : record.key, record.value);
  }
  run.flush();
  run_ends_.push_back(file_->size());
  records_.clear();
  items_.clear();
}

Sorter::Cursor::Cursor(const Sorter& sorter, bool frees_disk) : sorter_(sorter) {
  if (!sorter.file_) {
    sorter.sort_items();
    return;
  }
  sorter.spill();
  sorter.records_.shrink_to_fit();
  sorter.items_.shrink_to_fit();
  std::size_t start = 0;
  for (const std::size_t end : sorter.run_ends_) {
    runs_.push_back(std::make_shared<RunReader>(sorter.file_->content().substr(start, end - start),
                                                frees_disk ? sorter.file_.get() : nullptr));
    start = end;
  }
  keys_.resize(runs_.size());
}

bool Sorter::Cursor::next() {
  if (!runs_.empty()) return next_of_runs();
  constexpr std::size_t kAhead = 8;
  const std::vector<Item>& items = sorter_.items_;
  if (index_ == items.size()) return false;
  if (index_ + kAhead < items.size()) __builtin_prefetch(&sorter_.records_[items[index_ + kAhead].place]);
  const Record record(&sorter_.records_[items[index_++].place]);
  key = record.key;
  value = record.value;
  return true;
}

bool Sorter::Cursor::next_of_runs() {
  // Of equal keys, the earlier run's comes first.
  const auto comes_later = [&](std::size_t left, std::size_t right) {
    const int order = keys_[left].compare(keys_[right]);
    return order != 0 ? order > 0 : left > right;
  };
  const auto advance = [&](std::size_t run) {
    if (!runs_[run]->next()) return;
    if (sorter_.packing_.unpack) {
      sorter_.packing_.unpack(runs_[run]->key, keys_[run]);
    } else {
      keys_[run] = runs_[run]->key;
    }
    heap_.push_back(run);
    std::ranges::push_heap(heap_, comes_later);
  };
  if (!heap_.empty()) {
    const std::size_t current = heap_.back();
    heap_.pop_back();
    advance(current);
  }
  for (; index_ < runs_.size(); ++index_) advance(index_);
  if (heap_.empty()) return false;
  std::ranges::pop_heap(heap_, comes_later);
  key = keys_[heap_.back()];
  value = runs_[heap_.back()]->value;
  return true;
}

void Sorter::for_each(const Visit& visit) const {
  for (Cursor cursor(*this); cursor.next();) visit(cursor.key, cursor.value);
}

void Sorter::drain(const Visit& visit) {
  for (Cursor cursor(*this, true); cursor.next();) visit(cursor.key, cursor.value);
  *this = Sorter(memory_, packing_);
}

void Sorter::for_each_group(
    const std::function<void(std::string_view key, const std::vector<std::string_view>& values)>& visit)
    const {
  std::string current;
  std::string bytes;
  std::vector<std::size_t> ends;
  std::vector<std::string_view> values;
  const auto visit_group = [&] {
    std::size_t start = 0;
    for (const std::size_t end : ends) {
      values.emplace_back(&bytes[start], end - start);
      start = end;
    }
    visit(current, values);
    bytes.clear();
    ends.clear();
    values.clear();
  };
  for_each([&](std::string_view key, std::string_view value) {
    if (key != current && !ends.empty()) visit_group();
    if (ends.empty()) current = key;
    ends.push_back(bytes.append(value).size());
  });
  if (!ends.empty()) visit_group();
}

}  // namespace wikicrawl
