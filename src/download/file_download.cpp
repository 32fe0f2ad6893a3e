#include "download/file_download.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "model/dump_name.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

/// Returns where a download is saved. A name from a server must not lead out of the folder.
fs::path path_for(const Url& url, const std::string& folder) {
  std::string name =
      replace_all(printable(percent_decode(url.path.substr(url.path.rfind('/') + 1))), "/", "_")
          .substr(0, 200);
  if (name.empty() || name.starts_with('.')) name.insert(0, "download");
  return fs::path(folder) /
         fmt::format("{:016x}", hash64(url.resolve(".").value().str() + url.query.value_or(""))) / name;
}

bool matches_checksum(const fs::path& path, const std::string& checksum) {
  return checksum_of_file(path, checksum.size() == 32   ? "md5"
                                : checksum.size() == 40 ? "sha1"
                                                        : "sha256") == ascii_lower(checksum);
}

/// Returns what the server calls this version of a file: a strong ETag, or else its date.
std::string version_of(const Response& head) {
  return printable(head.header("etag").starts_with('"') ? head.header("etag") : head.header("last-modified"));
}

/// NAME.part has the bytes so far, and NAME.version what the server calls the version that they are of.
class Download {
 public:
  Download(const RemoteFile& remote, fs::path path)
      : remote_(remote),
        path_(std::move(path)),
        part_path_(path_.string() + ".part"),
        version_path_(path_.string() + ".version"),
        version_(fs::exists(version_path_) ? read_file(version_path_) : ""),
        part_(open(part_path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    if (!part_) fail_to_write();
    size_ = fs::file_size(part_path_);
  }

  /// Downloads the rest of the file. Returns false if what an earlier run had left turned out to be wrong,
  /// and is now gone.
  bool run(PoliteClient& client, const DownloadProgress& on_progress) {
    client.on_waiting = [&] { on_progress(size_, total_); };
    const Response response = client.get(remote_.url, [&](Request& request) { return prepare(request); });
    client.on_waiting = nullptr;
    if (failure_) std::rethrow_exception(failure_);
    if (response.status == 304 && fs::exists(path_)) return fs::remove(part_path_);
    // 416 says that nothing lies beyond the part.
    const bool is_whole =
        response.is_success()
            ? total_ == 0 || size_ == total_
            : response.status == 416 && parse_integer(after(response.header("content-range"), "/")) ==
                                            static_cast<std::int64_t>(size_);
    if (!response.is_success() && response.status != 416)
      fail(fmt::format("cannot download {}: {}", remote_.url.str(), response.summary()),
           "Check the address.");
    if (is_whole && (remote_.checksum.empty() || matches_checksum(part_path_, remote_.checksum))) {
      if (fsync(part_.get()) != 0) fail_to_write();
      // A body without a length may have been cut, so a later run must not take it for current.
      if (response.is_success() && total_ == 0 && remote_.checksum.empty()) fs::remove(version_path_);
      fs::rename(part_path_, path_);
      return true;
    }
    fs::remove(part_path_);
    if (was_resumed_) return false;
    fail(fmt::format("the download of {} does not match its published {}, and was removed", remote_.url.str(),
                     is_whole ? "checksum" : "size"),
         "Try again, or use another mirror.");
  }

 private:
  std::uint64_t prepare(Request& request) {
    if (failure_) std::rethrow_exception(failure_);
    has_begun_ = false;
    // With neither a version nor a checksum, nothing could show that the two parts belong together.
    if (size_ > 0 && (!version_.empty() || !remote_.checksum.empty())) {
      was_resumed_ = true;
      request.headers.push_back(fmt::format("Range: bytes={}-", size_));
      if (!version_.empty()) request.headers.push_back("If-Range: " + version_);
    } else if (!version_.empty() && fs::exists(path_)) {
      request.headers.push_back((version_.starts_with('"') ? "If-None-Match: " : "If-Modified-Since: ") +
                                version_);
    }
    request.take_body = [this](const Response& head, std::string_view piece) {
      try {
        return (std::exchange(has_begun_, true) || begin(head)) && append(piece);
      } catch (const std::exception&) {
        failure_ = std::current_exception();  // It must not pass through libcurl.
        return false;
      }
    };
    return size_;
  }

  bool begin(const Response& head) {
    const std::string_view range = head.header("content-range");
    total_ = static_cast<std::uint64_t>(
        parse_integer(head.status == 206 ? after(range, "/") : head.header("content-length")).value_or(0));
    // Some servers and proxies ignore If-Range.
    const bool is_same_version = version_.empty() || version_of(head).empty() || version_of(head) == version_;
    if (head.status == 206 && is_same_version &&
        parse_integer(before(after(range, " "), "-")) == static_cast<std::int64_t>(size_))
      return true;
    if (ftruncate(part_.get(), 0) != 0) fail_to_write();
    size_ = 0;
    fs::remove(path_);
    version_ = version_of(head);
    write_file(version_path_, version_);
    return head.status != 206;  // Bytes from another offset are of no use, so the next try starts over.
  }

  bool append(std::string_view piece) {
    if (write(part_.get(), piece.begin(), piece.size()) != std::ssize(piece)) fail_to_write();
    size_ += piece.size();
    return true;
  }

  [[noreturn]] void fail_to_write() const {
    fail(fmt::format("cannot write {}: {}", part_path_, system_message(errno != 0 ? errno : ENOSPC)),
         "Make room, or give another folder with --download-dir.");
  }

  const RemoteFile& remote_;
  const fs::path path_;
  const std::string part_path_;
  const std::string version_path_;
  std::string version_;
  FileDescriptor part_;
  std::uint64_t size_ = 0;
  std::uint64_t total_ = 0;
  bool has_begun_ = false;
  bool was_resumed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void remove_older_dumps(const std::string& folder, const Strings& newest) {
  const auto database_and_date = [](const fs::path& path) {
    const std::string name = path.filename();
    return std::pair(std::string(before(name, "-")), date_of_dump(name));
  };
  const ProcessLock lock(fs::path(folder) / "lock");
  if (!lock || newest.empty()) return;
  const auto [database, date] = database_and_date(newest.front());
  std::vector<fs::path> older;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    const auto [own_database, own_date] = database_and_date(entry.path());
    // The folder may be the user's own, but a download's subfolder is named by a hash.
    const std::string subfolder = entry.path().parent_path().filename();
    const bool is_download = subfolder.size() == 16 && ByteSet("0123456789abcdef").span(subfolder) == 16;
    if (is_download && own_database == database && own_date != 0 && own_date < date &&
        (part_of_dump(name) || names_whole_dump(name, {0})))
      older.push_back(entry.path());
  }
  for (const fs::path& path : older) {
    fs::remove(path);
    if (fs::is_empty(path.parent_path())) fs::remove(path.parent_path());
  }
  if (!older.empty()) log::info("removed the older dumps of {} from {}", database, folder);
}

std::string download(PoliteClient& client, const RemoteFile& file, const std::string& folder,
                     const DownloadProgress& on_progress) {
  const fs::path path = path_for(file.url, folder);
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (error)
    fail(fmt::format("cannot create the folder {}: {}", folder, error.message()),
         "Give another with --download-dir.");
  const ProcessLock lock(fs::path(folder) / "lock");
  if (!lock) fail(fmt::format("another process is downloading into {}", folder), "Wait for it to end.");
  if (!file.checksum.empty() && fs::exists(path)) {
    if (matches_checksum(path, file.checksum)) return path;
    fs::remove(path);
  }
  log::info("downloading {} to {}", file.url.str(), path.string());
  if (!Download(file, path).run(client, on_progress)) {
    log::warn("the earlier part of {} does not fit the rest, so it starts over", file.url.str());
    if (!Download(file, path).run(client, on_progress))
      fail(fmt::format("the download of {} is damaged again", file.url.str()), "Use another mirror.");
  }
  return path;
}

}  // namespace wikicrawl
