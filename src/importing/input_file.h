#pragma once

#include <cstdint>
#include <string>

#include "base/files.h"
#include "importing/byte_source.h"

namespace wikicrawl {

/// A file, or standard input for "-", out of whatever its content says it is wrapped in: gzip, bzip2,
/// zstd, xz, tar, 7z and UTF-16.
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// Call it once.
  ByteBuffer content();
  /// Of the file as it is stored. The size is 0 for a pipe.
  [[nodiscard]] std::uint64_t bytes_read() const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  FileDescriptor file_;
  std::uint64_t size_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace wikicrawl
