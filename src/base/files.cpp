#include "base/files.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/error.h"
#include "base/hash.h"
#include "base/permissions.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kBufferSize = 1 << 16;

std::string folder_of(const std::string& path) {
  const std::string folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder;
}

bool names_a_stream(const std::string& path) {
  return path == "/dev/stderr" || path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t size = write(file, bytes.data(), bytes.size());
    if (size < 0 && errno != EINTR) return false;
    if (size > 0) bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

struct flock first_bytes(off_t count) {
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_len = count;
  return range;
}

}  // namespace

// The length of the locked range is the holder's process id, so other processes get the id from the kernel. A
// pid file could fail on a full disk, or go stale after a kill.
ProcessLock::ProcessLock(const std::string& path)
    : file_(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  struct flock range = first_bytes(getpid());
  held_ = file_ && fcntl(file_.get(), F_OFD_SETLK, &range) == 0;
  if (held_ || (file_ && errno == EAGAIN)) return;
  fail(fmt::format("cannot write to {}: {}", folder_of(path), system_message(errno)),
       "Check its permissions and its disk.");
}

std::optional<int> ProcessLock::holder(const std::string& path) {
  const FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct flock range = first_bytes(1);
  if (!file || fcntl(file.get(), F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK) return std::nullopt;
  return static_cast<int>(range.l_len);
}

TempFile::TempFile(const std::function<void(const std::string& path)>& open_by_name) {
  const char* chosen = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  folder_ =
      chosen != nullptr && *chosen != '\0' ? chosen : (access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp");
  std::string path = folder_ + "/wikicrawl-XXXXXX";
  file_ = FileDescriptor(mkostemp(path.data(), O_CLOEXEC));
  if (!file_) fail_to_use();
  if (open_by_name) open_by_name(path);
  unlink(path.c_str());
}

TempFile::~TempFile() { unmap(); }

void TempFile::append(std::string_view bytes) {
  if (!write_all(file_.get(), bytes)) fail_to_use();
  size_ += bytes.size();
}

std::string_view TempFile::content() {
  if (mapped_.size() == size_) return mapped_;
  unmap();
  const void* start = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file_.get(), 0);
  if (start == MAP_FAILED) fail_to_use();
  return mapped_ = {static_cast<const char*>(start), size_};
}

void TempFile::discard(std::string_view part) {
  fallocate(file_.get(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, part.data() - mapped_.data(),
            std::ssize(part));
}

void TempFile::unmap() {
  if (!mapped_.empty()) munmap(const_cast<char*>(mapped_.data()), mapped_.size());
  mapped_ = {};
}

void TempFile::fail_to_use() const {
  fail(fmt::format("cannot use a temporary file in {}: {}", folder_, system_message(errno)),
       "Make room there, or name another folder in TMPDIR.");
}

void write_file(const std::string& path, std::string_view content) {
  Output output(path);
  output.write(content);
  output.finish();
}

void sync_folder(const std::string& path) {
  const FileDescriptor folder(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.get());
}

FileDescriptor::~FileDescriptor() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string cache_folder(std::string_view subject) {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  const std::string root =
      cache != nullptr && *cache != '\0' ? cache : std::string(home != nullptr ? home : ".") + "/.cache";
  return fmt::format("{}/wikicrawl/{:016x}", root, hash64(subject));
}

std::string own_binary_path() {
  Dl_info symbol{};
  link_map* binary = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_binary_path), &symbol, reinterpret_cast<void**>(&binary),
          RTLD_DL_LINKMAP);
  std::error_code ignored;
  return std::filesystem::weakly_canonical(*binary->l_name != '\0' ? binary->l_name : "/proc/self/exe",
                                           ignored);
}

std::string system_message(int error_number) { return std::generic_category().message(error_number); }

std::string read_file(const std::string& path) {
  std::string bytes;
  read_in_pieces(path, [&](std::string_view piece) { bytes += piece; });
  return bytes;
}

void read_in_pieces(const std::string& path, const std::function<void(std::string_view)>& take) {
  const FileDescriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, kBufferSize> buffer{};
  while (file) {
    const ssize_t size = read(file.get(), buffer.data(), buffer.size());
    if (size == 0) return;
    if (size > 0) take({buffer.data(), static_cast<std::size_t>(size)});
    if (size < 0 && errno != EINTR) break;
  }
  fail(fmt::format("cannot read {}: {}", path, system_message(errno)), "Check the path and its permissions.");
}

Output::Output(std::string path, std::unique_ptr<Compressor> compressor)
    : path_(std::move(path)), compressor_(std::move(compressor)) {
  struct stat existing{};
  const bool exists = stat(path_.c_str(), &existing) == 0;
  if (path_.empty() || path_ == "-" || path_ == "/dev/stdout") {
    path_ = "standard output";
    file_ = FileDescriptor(dup(STDOUT_FILENO));
  } else if (names_a_stream(path_) || (exists && !S_ISREG(existing.st_mode))) {
    file_ = FileDescriptor(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  } else {
    if (exists) path_ = std::filesystem::canonical(path_);  // Replaces a link's target, not the link.
    open_draft();
    if (file_ && exists) fchmod(file_.get(), existing.st_mode & 0777U & ~added_umask());
  }
  if (!file_) fail_to_write();
}

void Output::open_draft() {
  makes_file_ = true;
  draft_path_ = fmt::format("{}/.wikicrawl-{}-{}.part", folder_of(path_), getpid(), static_cast<void*>(this));
  // An unnamed file leaves nothing behind if the process is killed.
  if (access("/proc/self/fd", X_OK) == 0) {
    file_ = FileDescriptor(open(folder_of(path_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  }
  if (!file_)
    file_ = FileDescriptor(open(draft_path_.c_str(), O_CREAT | O_TRUNC | O_WRONLY | O_CLOEXEC, 0666));
}

Output::~Output() {
  if (makes_file_) unlink(draft_path_.c_str());
}

void Output::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= kBufferSize) flush();
}

void Output::write_line(std::string_view line) {
  buffer_ += line;
  write("\n");
}

void Output::flush() {
  compressor_ ? put(compressor_->compress(buffer_, false)) : put(buffer_);
  buffer_.clear();
}

void Output::put(std::string_view bytes) {
  if (receive_) {
    receive_(bytes);
  } else if (!write_all(file_.get(), bytes)) {
    fail_to_write();
  }
}

void Output::sync() {
  flush();
  if (compressor_) put(std::exchange(compressor_, nullptr)->compress("", true));
  if (makes_file_ && fsync(file_.get()) != 0) fail_to_write();
}

void Output::finish() {
  sync();
  if (!makes_file_) return;
  const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.get());
  if (access(draft_path_.c_str(), F_OK) != 0 &&
      linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft_path_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
    fail_to_write();
  }
  if (rename(draft_path_.c_str(), path_.c_str()) != 0) fail_to_write();
  sync_folder(folder_of(path_));
}

void Output::fail_to_write() const {
  const int cause = errno;
  if (cause == EPIPE) throw ClosedPipe();
  fail(fmt::format("cannot write {}: {}", path_, system_message(cause)),
       cause == ENOSPC || cause == EDQUOT ? "Make room on the disk and run the command again."
                                          : "Check the path and its permissions.");
}

}  // namespace wikicrawl
