#include "store/lmdb/writer_lock.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"

// The lock covers as many bytes as its holder's process id. So whoever meets it learns the id from the
// kernel, and nothing has to be written, which a full disk could refuse or a kill leave stale.
namespace wikicrawl::lmdb {
namespace {

std::string lock_path(const std::string& folder) { return folder + "/writer.lock"; }

struct flock first_bytes(off_t count) {
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_len = count;
  return range;
}

}  // namespace

WriterLock::WriterLock(const std::string& folder)
    : file_(open(lock_path(folder).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  struct flock range = first_bytes(getpid());
  if (file_ && fcntl(file_.get(), F_OFD_SETLK, &range) == 0) return;
  const int cause = errno;
  if (const auto other = holder(folder)) {
    fail(
        "the store {} is in use by process {}. Wait for it to end, stop it with 'kill {}', or use another "
        "--store.",
        folder, *other, *other);
  }
  fail("cannot write to the store {}: {}. Check its permissions and its disk.", folder,
       system_message(cause));
}

std::optional<int> WriterLock::holder(const std::string& folder) {
  const FileDescriptor file(open(lock_path(folder).c_str(), O_RDONLY | O_CLOEXEC));
  struct flock range = first_bytes(1);
  if (!file || fcntl(file.get(), F_OFD_GETLK, &range) != 0 || range.l_type == F_UNLCK) return std::nullopt;
  return static_cast<int>(range.l_len);
}

}  // namespace wikicrawl::lmdb
