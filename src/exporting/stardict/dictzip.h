#pragma once

#include "base/files.h"

namespace wikicrawl {

/// Compresses a text as dictzip does: as gzip whose header lists the sizes of chunks that can be read alone.
class DictzipWriter {
 public:
  /// Throws Error past 1.7 GiB, which is all that the header can list.
  void write(std::string_view text);
  void finish(Output& output);

 private:
  void compress_chunk(bool is_last);

  std::string chunk_;
  std::string chunk_sizes_;
  TempFile compressed_;
  std::uint32_t checksum_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace wikicrawl
