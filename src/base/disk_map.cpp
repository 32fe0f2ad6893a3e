#include "base/disk_map.h"

namespace wikicrawl {

DiskMap::DiskMap(const Sorter& sorter) {
  if (sorter.size() == 0) return;
  field_file_ = std::make_unique<TempFile>();
  offset_file_ = std::make_unique<TempFile>();
  Output fields(*field_file_);
  Output offsets(*offset_file_);
  std::uint64_t written = 0;
  std::string last_key;
  sorter.for_each([&](std::string_view key, std::string_view value) {
    if (size_ == 0 || key != last_key) {
      offsets.write(number_key(written));
      fields.write(key);
      written += key.size();
      offsets.write(number_key(written));
      last_key = key;
      ++size_;
    }
    fields.write(value);
    written += value.size();
  });
  offsets.write(number_key(written));
  fields.finish();
  offsets.finish();
  fields_ = field_file_->content();
  offsets_ = offset_file_->content();
}

std::string_view DiskMap::field(std::size_t index) const {
  constexpr std::size_t kWidth = sizeof(std::uint64_t);
  const std::uint64_t begin = read_number(offsets_.substr(index * kWidth, kWidth));
  return fields_.substr(begin, read_number(offsets_.substr((index + 1) * kWidth, kWidth)) - begin);
}

std::optional<std::size_t> DiskMap::place_of(std::string_view key) const {
  for (std::size_t low = 0, high = size_; low < high;) {
    const std::size_t middle = low + ((high - low) / 2);
    const int order = key_at(middle).compare(key);
    if (order == 0) return middle;
    order < 0 ? low = middle + 1 : high = middle;
  }
  return std::nullopt;
}

std::string_view DiskMap::find(std::string_view key) const {
  const std::optional<std::size_t> place = place_of(key);
  return place ? value_at(*place) : std::string_view();
}

}  // namespace wikicrawl
