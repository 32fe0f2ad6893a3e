#include "base/sorted_run.h"

#include <algorithm>

#include "base/compression.h"

namespace wikicrawl {
namespace {

void append_size(std::string& bytes, std::size_t size) {
  for (; size >= 0x80; size >>= 7U) bytes += static_cast<char>(size | 0x80U);
  bytes += static_cast<char>(size);
}

std::size_t take_size(std::string_view& bytes) {
  std::size_t size = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    size |= std::size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return size;
  }
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

}  // namespace

void RunWriter::add(std::string_view key, std::string_view value) {
  // A merge holds one block of each run.
  constexpr std::size_t kBytesOfABlock = 128 << 10;
  auto& [sizes, keys, values] = columns_;
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, last_key_).in1 - key.begin());
  for (const std::size_t size : {shared, key.size() - shared, value.size()}) append_size(sizes, size);
  keys += key.substr(shared);
  values += value;
  last_key_ = key;
  if (sizes.size() + keys.size() + values.size() >= kBytesOfABlock) flush();
}

void RunWriter::flush() {
  if (columns_[0].empty()) return;
  std::string block;
  for (std::string& column : columns_) {
    const std::string frame = compress_record(column);
    append_size(block, frame.size());
    block += frame;
    column.clear();
  }
  file_.append(block);
}

bool RunReader::next() {
  auto& [sizes, keys, values] = unread_;
  if (sizes.empty()) {
    if (blocks_.empty()) return false;
    for (std::size_t i = 0; i < columns_.size(); ++i)
      unread_[i] = columns_[i] = decompress_record(take_bytes(blocks_, take_size(blocks_)));
  }
  key.resize(take_size(sizes));
  key += take_bytes(keys, take_size(sizes));
  value = take_bytes(values, take_size(sizes));
  return true;
}

}  // namespace wikicrawl
