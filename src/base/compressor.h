#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace wikicrawl {

/// Compresses a stream. The same input gives the same bytes.
class Compressor {
 public:
  virtual ~Compressor() = default;
  /// Returns the output that is ready. `is_last` ends the stream.
  virtual std::string compress(std::string_view bytes, bool is_last) = 0;
};

/// Returns the path's ".gz" or ".zst", or an empty string.
std::string_view compression_suffix(std::string_view path);
/// Returns the one that the file's name asks for, or null.
std::unique_ptr<Compressor> compressor_for(std::string_view path);

}  // namespace wikicrawl
