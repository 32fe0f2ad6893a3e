#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wikicrawl {

/// One zstd frame with a checksum. A short text, on which zstd would only waste time, becomes a zero byte, a
/// checksum and the text itself.
std::string compress_record(std::string_view bytes);
/// Throws Error if the frame is damaged.
std::string decompress_record(std::string_view frame);

struct Inflated {
  enum class Status : std::uint8_t { Ok, Damaged, TooLarge };
  Status status = Status::Ok;
  std::string bytes;
};

/// One gzip member.
std::string gzip_compress(std::string_view bytes);
bool is_gzip(std::string_view bytes);
/// Reads gzip (any number of members), zlib or raw deflate, and never holds more than `limit` bytes.
Inflated inflate(std::string_view compressed, std::size_t limit);
Inflated unzstd(std::string_view compressed, std::size_t limit);
Inflated unbrotli(std::string_view compressed, std::size_t limit);

}  // namespace wikicrawl
