#include "base/sorted_run.h"

#include <algorithm>

#include "base/compression.h"
#include "base/varint.h"

namespace wikicrawl {
namespace {

std::size_t take_size(std::string_view& bytes) { return take_varint(bytes).value(); }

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
  for (const std::size_t size : {shared, key.size() - shared, value.size()}) append_varint(sizes, size);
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
    append_varint(block, frame.size());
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
    if (file_ != nullptr) file_->discard(run_.substr(0, run_.size() - blocks_.size()));
  }
  key.resize(take_size(sizes));
  key += take_bytes(keys, take_size(sizes));
  value = take_bytes(values, take_size(sizes));
  return true;
}

}  // namespace wikicrawl
