#pragma once

#include <cstdint>
#include <string>

#include "base/files.h"
#include "importing/byte_source.h"

namespace wikicrawl {

/// A file to import, or standard input for "-".
class InputFile {
 public:
  explicit InputFile(const std::string& path);

  /// Returns the content, with gzip, bzip2, zstd, xz, tar and 7z layers removed. These are recognised by
  /// their first bytes. Text with a byte order mark is converted to UTF-8. Call this only once.
  ByteBuffer content();
  /// Returns how many of the file's own bytes are read, before decompression. The next function gives its
  /// size, which is 0 for a pipe.
  [[nodiscard]] std::uint64_t bytes_read() const;
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  FileDescriptor file_;
  std::uint64_t size_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace wikicrawl
