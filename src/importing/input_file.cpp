#include "importing/input_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/error.h"
#include "text/charset.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kFilePiece = 256 << 10;
constexpr int kMostWrappers = 5;

class FileSource final : public ByteSource {
 public:
  FileSource(int file, std::uint64_t& count) : file_(file), count_(count) {}

  bool read(std::string& bytes) override {
    const std::size_t size = bytes.size();
    bytes.resize(size + kFilePiece);
    const ssize_t got = ::read(file_, bytes.data() + size, kFilePiece);
    const auto added = static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    bytes.resize(size + added);
    count_ += added;
    if (got < 0 && errno != EINTR) fail_input(fmt::format("it cannot be read: {}", system_message(errno)));
    return got != 0;
  }

 private:
  int file_;
  std::uint64_t& count_;
};

/// Returns whether a member of an archive is worth reading. People pack a dump together with lists of titles,
/// settings, logs and images.
bool may_hold_pages(const char* path) {
  const std::filesystem::path member(ascii_lower(path != nullptr ? path : ""));
  const std::string name = member.filename().string();
  if (name.starts_with("._") || name == "siteinfo.json" || name == "config.json" ||
      member.parent_path().filename() == "images")
    return false;
  if (!contains(name, "."))
    return !name.ends_with("sums") && !has(Strings{"readme", "license", "licence", "copying"}, name);
  const auto has_type = [&](const char* type) {
    return name.ends_with(type) || contains(name, std::string(type) + ".");
  };
  return std::ranges::any_of(std::array{".xml", ".json", ".ndjson", ".jsonl", ".warc", ".tar"}, has_type) &&
         !name.ends_with(".txt") && !contains(name, ".sha") && !name.ends_with(".md5");
}

/// The concatenated contents of the files in a tar or 7z archive that may hold pages.
class ArchiveSource final : public ByteSource {
 public:
  /// Opens a tar archive, which can be streamed.
  explicit ArchiveSource(ByteBuffer input) : input_(std::move(input)) {
    archive_read_support_format_tar(archive_.get());
    check(archive_read_open(archive_.get(), this, nullptr, &ArchiveSource::supply, nullptr));
  }

  /// Opens a 7z archive, which needs a seekable file because its directory is at the end.
  explicit ArchiveSource(int file) {
    archive_read_support_format_7zip(archive_.get());
    lseek(file, 0, SEEK_SET);
    check(archive_read_open_fd(archive_.get(), file, kFilePiece));
  }

  bool read(std::string& bytes) override {
    if (!in_file_) {
      archive_entry* entry = nullptr;
      const int code = archive_read_next_header(archive_.get(), &entry);
      if (code == ARCHIVE_EOF) {
        // Read to the end, so that the gzip checksum after the tar's last entry is verified.
        while (input_ && input_->want(1)) input_->take(input_->view().size());
        if (!has_member_) fail_input("the archive has no file named .xml, .json, .ndjson or .warc");
        return false;
      }
      check(code);
      if (!may_hold_pages(archive_entry_pathname(entry))) {
        check(archive_read_data_skip(archive_.get()));
        return true;
      }
      has_member_ = true;
    }
    const void* data = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    const int code = archive_read_data_block(archive_.get(), &data, &size, &offset);
    in_file_ = code != ARCHIVE_EOF;
    check(code == ARCHIVE_WARN ? ARCHIVE_FATAL : code);  // A wrong checksum is only a warning to libarchive.
    if (size > 0) bytes.append(static_cast<const char*>(data), size);
    return true;
  }

 private:
  /// Gives libarchive its next bytes, which must stay valid until its next call.
  static la_ssize_t supply(archive* archive, void* self, const void** data) {
    auto& source = *static_cast<ArchiveSource*>(self);
    try {
      source.input_->take(std::exchange(source.supplied_, 0));
      source.input_->want(1);
    } catch (const Error& error) {
      archive_set_error(archive, EIO, "%s", error.what());
      return -1;
    }
    *data = source.input_->view().begin();
    source.supplied_ = source.input_->view().size();
    return static_cast<la_ssize_t>(source.supplied_);
  }

  void check(int code) const {
    const char* reason = archive_error_string(archive_.get());
    if (code < ARCHIVE_WARN)
      fail_input(
          fmt::format("the archive is cut or damaged ({})", reason != nullptr ? reason : "no directory"));
  }

  std::optional<ByteBuffer> input_;
  std::size_t supplied_ = 0;
  bool in_file_ = false;
  bool has_member_ = false;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(), archive_read_free};
};

/// Converts UTF-16 or UTF-32 to UTF-8.
class TextSource final : public ByteSource {
 public:
  TextSource(ByteBuffer input, std::string_view charset)
      : input_(std::move(input)), charset_(charset), decoder_(charset) {}

  bool read(std::string& bytes) override {
    if (!is_valid_) fail_input(fmt::format("it is not valid {}", charset_));
    const bool has_input = input_.want(1);
    is_valid_ = decoder_.decode(input_.view(), !has_input, bytes);
    input_.take(input_.view().size());
    return has_input || !is_valid_;
  }

 private:
  ByteBuffer input_;
  std::string charset_;
  StrictDecoder decoder_;
  bool is_valid_ = true;
};

/// Returns the input without its byte order mark, converted to UTF-8 if the mark names another charset.
ByteBuffer as_utf8(ByteBuffer input) {
  const std::optional<ByteOrderMark> mark = byte_order_mark(input.view());
  if (mark) input.take(mark->size);
  if (!mark || mark->charset == "UTF-8") return input;
  return ByteBuffer(std::make_unique<TextSource>(std::move(input), mark->charset));
}

/// Copies the input to a temporary file, for a format that needs to seek.
FileDescriptor spooled(ByteBuffer& input) {
  TempFile copy;
  for (; input.want(1); input.take(input.view().size())) copy.append(input.view());
  return FileDescriptor(dup(copy.descriptor()));
}

}  // namespace

InputFile::InputFile(const std::string& path)
    : file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  struct stat facts{};
  if (!file_ || fstat(file_.get(), &facts) != 0)
    fail_input(fmt::format("cannot read {}: {}", path, system_message(errno)),
               "Check the path and its permissions.");
  if (S_ISREG(facts.st_mode)) size_ = static_cast<std::uint64_t>(facts.st_size);
}

std::uint64_t InputFile::bytes_read() const {
  return size_ == 0 ? read_ : static_cast<std::uint64_t>(lseek(file_.get(), 0, SEEK_CUR));
}

ByteBuffer InputFile::content() {
  constexpr std::size_t kTarMagicAt = 257;
  ByteBuffer input(std::make_unique<FileSource>(file_.get(), read_));
  for (int wrappers = 0; wrappers < kMostWrappers; ++wrappers) {
    input.want(kTarMagicAt + 5);
    const std::string_view start = input.view();
    std::unique_ptr<ByteSource> inner;
    if (start.starts_with("\x1f\x8b")) {
      inner = gzip_source(std::move(input));
    } else if (start.starts_with("BZh")) {
      inner = bzip2_source(std::move(input));
    } else if (start.starts_with("\x28\xb5\x2f\xfd") ||
               start.substr(std::min<std::size_t>(1, start.size())).starts_with("\x2a\x4d\x18")) {
      inner = zstd_source(std::move(input));
    } else if (start.starts_with("\xfd\x37zXZ")) {
      inner = xz_source(std::move(input));
    } else if (start.starts_with("7z\xbc\xaf")) {
      if (size_ == 0 || wrappers > 0) file_ = spooled(input);
      inner = std::make_unique<ArchiveSource>(file_.get());
    } else if (start.size() >= kTarMagicAt + 5 && start.substr(kTarMagicAt, 5) == "ustar") {
      inner = std::make_unique<ArchiveSource>(std::move(input));
    } else {
      break;
    }
    input = ByteBuffer(std::move(inner));
  }
  return as_utf8(std::move(input));
}

}  // namespace wikicrawl
