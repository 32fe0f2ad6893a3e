#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace wikicrawl {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Appends the next bytes, possibly none; false at the end.
  /// Throws Error for damage only after it has returned every byte before the damage.
  virtual bool read(std::string& bytes) = 0;
};

/// Buffers a source, so that a reader can look ahead before it consumes bytes.
class ByteBuffer {
 public:
  explicit ByteBuffer(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  /// Returns the bytes that are read and not yet taken, valid until the next call that reads.
  [[nodiscard]] std::string_view view() const { return std::string_view(bytes_).substr(taken_); }
  /// Reads until `size` bytes are in view; false if the input ends first.
  bool want(std::size_t size);
  /// Reads until `text` is in view, and returns its offset; npos if it is not within `limit` bytes.
  std::size_t find(std::string_view text, std::size_t limit);
  /// Consumes bytes from the start of the view.
  void take(std::size_t size);
  /// Returns the number of bytes taken so far.
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  std::unique_ptr<ByteSource> source_;
  std::string bytes_;
  std::size_t taken_ = 0;
  std::uint64_t position_ = 0;
};

// Decompressors. Each reads any number of concatenated streams, and verifies their checksums.
std::unique_ptr<ByteSource> gzip_source(ByteBuffer input);
std::unique_ptr<ByteSource> zstd_source(ByteBuffer input);
std::unique_ptr<ByteSource> xz_source(ByteBuffer input);
/// Decompresses bzip2 on all cores.
std::unique_ptr<ByteSource> bzip2_source(ByteBuffer input);

}  // namespace wikicrawl
