#include "exporting/stardict/dictzip.h"

#include <zlib.h>

#include "base/error.h"

namespace wikicrawl {
namespace {

/// The size that dictzip uses, so that even a chunk that grows fits in 16 bits.
constexpr std::size_t kChunkBytes = 58'315;
constexpr std::size_t kMostChunks = 32'762;

std::string little_endian(std::size_t number, int bytes) {
  std::string text;
  for (; bytes > 0; --bytes, number >>= 8U) text += static_cast<char>(number & 0xFFU);
  return text;
}

}  // namespace

void DictzipWriter::write(std::string_view text) {
  while (!text.empty()) {
    if (chunk_.size() == kChunkBytes) compress_chunk(false);
    const std::string_view part = text.substr(0, kChunkBytes - chunk_.size());
    chunk_ += part;
    text.remove_prefix(part.size());
  }
}

void DictzipWriter::compress_chunk(bool is_last) {
  if (chunk_sizes_.size() / 2 == kMostChunks)
    fail_limit("the dictionary is over dictzip's limit of 1.7 GiB", "Export one language, with --lang.");
  std::string packed(UINT16_MAX, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(chunk_.data()),
                  .avail_in = static_cast<uInt>(chunk_.size()),
                  .next_out = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_out = static_cast<uInt>(packed.size())};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  deflate(&stream, Z_FULL_FLUSH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  chunk_sizes_ += little_endian(packed.size(), 2);
  compressed_.append(packed);
  // An empty last block follows the chunks, as readers take the end of the stream within one for an error.
  if (is_last) compressed_.append(little_endian(3, 2));
  checksum_ = static_cast<std::uint32_t>(
      crc32_z(checksum_, reinterpret_cast<const Bytef*>(chunk_.data()), chunk_.size()));
  size_ += static_cast<std::uint32_t>(std::exchange(chunk_, {}).size());
}

void DictzipWriter::finish(Output& output) {
  using namespace std::string_view_literals;
  compress_chunk(true);
  const std::string table = little_endian(1, 2) + little_endian(kChunkBytes, 2) +
                            little_endian(chunk_sizes_.size() / 2, 2) + chunk_sizes_;
  output.write("\x1F\x8B\x08\x04\0\0\0\0\0\x03"sv);  // Deflate with an extra field, and no time.
  output.write(little_endian(table.size() + 4, 2) + "RA" + little_endian(table.size(), 2) + table);
  constexpr std::size_t kPiece = 1 << 20;
  const std::string_view body = compressed_.content();
  for (std::size_t at = 0; at < body.size(); at += kPiece) output.write(body.substr(at, kPiece));
  output.write(little_endian(checksum_, 4) + little_endian(size_, 4));
}

}  // namespace wikicrawl
