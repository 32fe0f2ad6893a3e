#include "importing/batch_reader.h"

#include <filesystem>

#include "base/error.h"
#include "base/parallel.h"

namespace wikicrawl {
namespace {

/// Small enough to stay in the processor's cache from decompression to extraction.
constexpr std::size_t kBytesInADumpBatch = 2 << 20;
/// The other formats take a commit for each batch.
constexpr std::size_t kBytesInABatch = 12 << 20;
constexpr std::size_t kRecordsInABatch = 20'000;

struct Record {
  std::string bytes;
  std::uint64_t begins_at = 0;
  std::optional<ImportedPage> page;
  std::string error;
};

}  // namespace

BatchReader::BatchReader(const std::string& path, const std::function<bool()>& should_stop,
                         const std::string& url)
    : name_(path == "-" ? "standard input" : path), should_stop_(should_stop) {
  const std::optional<std::string> zim = find_zim(path);
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  if (!zim && !is_folder) file_.emplace(path);
  try {
    format_ = zim         ? zim_format(*zim)
              : is_folder ? html_folder_format(path, url)
                          : detect_format(input_.emplace(file_->content()));
    size_ = file_ ? file_->size() : format_->own_progress().value().second;
  } catch (const Error& error) {
    fail_input(fmt::format("cannot import {}: {}", name_, error.cause()), error.advice());
  }
}

PageBatch BatchReader::read_first_page() {
  PageBatch batch;
  while (batch.pages.empty() && !batch.end.ended && !should_stop_()) batch = read(1);
  return batch;
}

PageBatch BatchReader::read_batch() { return read(kRecordsInABatch); }

PageBatch BatchReader::read(std::size_t most_records) {
  const std::size_t most_bytes = format_->wiki ? kBytesInADumpBatch : kBytesInABatch;
  std::vector<Record> records;
  for (std::size_t bytes = 0;
       !position_.ended && bytes < most_bytes && records.size() < most_records && !should_stop_();) {
    Record record{.begins_at = content_position()};
    try {
      std::optional<std::string> next = format_->next_record();
      position_.ended = !next;
      if (!next) break;
      record.bytes = std::move(*next);
      record_bytes_ += record.bytes.size();
    } catch (const Error& error) {
      record.error = error.what();
      position_.ended = true;
    }
    if (position_.records < records_to_skip_ && record.error.empty()) {
      ++position_.records;
      continue;
    }
    bytes += content_position() - record.begins_at;
    records.push_back(std::move(record));
  }

  in_parallel(records.size(), [&](std::size_t i) {
    try {
      if (records[i].error.empty()) records[i].page = format_->parse(std::move(records[i].bytes));
    } catch (const Error& error) {
      records[i].error = error.what();
    }
  });

  PageBatch batch;
  for (Record& record : records) {
    if (!record.error.empty()) {
      position_.damage =
          fmt::format("at byte {} of its content, in record {}: {}", with_commas(record.begins_at),
                      with_commas(position_.records + 1), record.error);
      position_.ended = true;
      break;
    }
    ++position_.records;
    if (record.page) batch.pages.push_back(std::move(*record.page));
  }
  position_.content_bytes = content_position();
  position_.file_bytes = file_ ? file_->bytes_read() : format_->own_progress().value().first;
  batch.end = position_;
  return batch;
}

}  // namespace wikicrawl
