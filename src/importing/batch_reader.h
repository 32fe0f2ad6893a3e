#pragma once

#include <functional>

#include "importing/formats.h"
#include "importing/input_file.h"

namespace wikicrawl {

/// How far a file has been read.
struct ReadPosition {
  std::uint64_t records = 0;
  std::uint64_t content_bytes = 0;  ///< After decompression.
  std::uint64_t file_bytes = 0;
  bool ended = false;
  std::string damage;  ///< Where and why it ended early; else empty.
};

struct PageBatch {
  std::vector<ImportedPage> pages;
  ReadPosition end;
};

/// Reads a file's pages in batches. Damage ends the file, after all pages that came before it.
class BatchReader {
 public:
  /// Opens a file or a folder. Throws Error if it cannot be read, or has no known format. `url` is that of
  /// --url.
  BatchReader(const std::string& path, const std::function<bool()>& should_stop, const std::string& url = "");

  /// Reads up to and including the first page.
  PageBatch read_first_page();
  PageBatch read_batch();
  /// Makes the next batch begin after this many records of the file.
  void skip_to(std::uint64_t records) { records_to_skip_ = records; }

  // These are safe to call while another thread reads.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const ImportFormat& format() const { return *format_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

 private:
  PageBatch read(std::size_t most_records);
  [[nodiscard]] std::uint64_t content_position() const { return input_ ? input_->position() : record_bytes_; }

  std::string name_;
  const std::function<bool()> should_stop_;
  std::optional<InputFile> file_;  ///< Empty for a ZIM file or a folder, as is the next.
  std::optional<ByteBuffer> input_;
  std::unique_ptr<ImportFormat> format_;
  std::uint64_t size_ = 0;
  std::uint64_t record_bytes_ = 0;
  ReadPosition position_;
  std::uint64_t records_to_skip_ = 0;
};

}  // namespace wikicrawl
