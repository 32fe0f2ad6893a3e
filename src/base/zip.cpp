#include "base/zip.h"

#include <archive.h>
#include <archive_entry.h>

#include <ctime>

#include "base/error.h"

namespace wikicrawl {

void write_zip(const std::vector<std::pair<std::string, std::string_view>>& files, TempFile& target) {
  const auto append = [](archive* /*zip*/, void* bytes, const void* piece, std::size_t size) {
    static_cast<std::string*>(bytes)->append(static_cast<const char*>(piece), size);
    return static_cast<la_ssize_t>(size);
  };
  std::string bytes;
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t result) {
    if (result < 0)
      fail(fmt::format("cannot write a ZIP file: {}", system_message(archive_errno(zip.get()))));
  };
  check(archive_write_set_format_zip(zip.get()));
  check(archive_write_set_bytes_in_last_block(zip.get(), 1));
  check(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(content.size()));
    check(archive_write_header(zip.get(), entry.get()));
    check(archive_write_data(zip.get(), content.begin(), content.size()));
  }
  check(archive_write_close(zip.get()));
  target.append(bytes);
}

}  // namespace wikicrawl
