#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace wikicrawl {

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// Appends some more bytes; false at the end. Damage is an Error, thrown only after all that came before
  /// it.
  virtual bool read(std::string& bytes) = 0;
};

/// Bytes that can be looked at before they are taken.
class ByteBuffer {
 public:
  explicit ByteBuffer(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

  /// Valid until the next call that reads.
  [[nodiscard]] std::string_view view() const { return std::string_view(bytes_).substr(taken_); }
  /// Reads until `size` bytes are in view; false if the input ends first.
  bool want(std::size_t size);
  /// Reads until `text` is in view within the first `limit` bytes; npos if it is not.
  std::size_t find(std::string_view text, std::size_t limit);
  void take(std::size_t size);
  /// The bytes taken so far.
  [[nodiscard]] std::uint64_t position() const { return position_; }

 private:
  std::unique_ptr<ByteSource> source_;
  std::string bytes_;
  std::size_t taken_ = 0;
  std::uint64_t position_ = 0;
};

// Each of these reads any number of streams, one after the other.
std::unique_ptr<ByteSource> gzip_source(ByteBuffer input);
std::unique_ptr<ByteSource> zstd_source(ByteBuffer input);
std::unique_ptr<ByteSource> xz_source(ByteBuffer input);
/// Decompresses the streams of a multistream file on all cores.
std::unique_ptr<ByteSource> bzip2_source(ByteBuffer input);

}  // namespace wikicrawl
