#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/compressor.h"

namespace wikicrawl {

class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor = -1) : descriptor_(descriptor) {}
  FileDescriptor(FileDescriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileDescriptor();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

/// A file lock that the kernel releases when the process ends, even by a kill.
class ProcessLock {
 public:
  /// Does not wait. Throws Error if the file cannot be created.
  explicit ProcessLock(const std::string& path);

  /// Returns whether the lock is held here, and not by another process.
  explicit operator bool() const { return held_; }
  /// Returns the holder's process id. Takes no lock, so it never blocks another process.
  static std::optional<int> holder(const std::string& path);

 private:
  FileDescriptor file_;
  bool held_ = false;
};

/// An unnamed file in $TMPDIR, or else in /var/tmp because /tmp is often in memory.
class TempFile {
 public:
  /// Creates the file. `open_by_name` is for a library that needs a path. The name is removed when it
  /// returns.
  explicit TempFile(const std::function<void(const std::string& path)>& open_by_name = nullptr);
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  void append(std::string_view bytes);
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] int descriptor() const { return file_.get(); }
  /// Returns the file's bytes, valid until the next call. They are mapped, so they take no anonymous memory.
  std::string_view content();
  /// Frees the space of a part of content(), where the file system can. That part must not be read again.
  void discard(std::string_view part);

 private:
  [[noreturn]] void fail_to_use() const;
  void unmap();

  std::string folder_;
  FileDescriptor file_;
  std::size_t size_ = 0;
  std::string_view mapped_;
};

/// Returns the path of a folder for `subject` in the user's cache. Does not create it.
std::string cache_folder(std::string_view subject);

/// Returns the path of the program or shared library that this code is part of.
std::string own_binary_path();

/// Returns the system's message for this errno.
std::string system_message(int error_number);

/// Reads the whole file; "-" is standard input.
std::string read_file(const std::string& path);
void read_in_pieces(const std::string& path, const std::function<void(std::string_view)>& take);

/// Writes atomically.
void write_file(const std::string& path, std::string_view content);
/// Makes a folder's entries durable.
void sync_folder(const std::string& path);

/// Thrown when an Output's reader has gone, as after `| head`. It is not reported as an error.
struct ClosedPipe : std::exception {};

/// Standard output, or a file that appears atomically at finish().
class Output {
 public:
  /// Opens the output. An empty path or "-" is standard output. A name that ends in .gz or .zst is
  /// compressed.
  explicit Output(const std::string& path) : Output(path, compressor_for(path)) {}
  Output(std::string path, std::unique_ptr<Compressor> compressor);
  explicit Output(TempFile& file) : receive_([&file](std::string_view bytes) { file.append(bytes); }) {}
  /// Passes the bytes to `receive`, in pieces.
  explicit Output(std::function<void(std::string_view)> receive) : receive_(std::move(receive)) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void write_line(std::string_view line);
  /// Writes out the buffer.
  void flush();
  /// Does all of finish() that can run out of room, so that several files can then appear together.
  void sync();
  void finish();
  /// Returns the file descriptor, for libraries that write to it directly.
  [[nodiscard]] int descriptor() const { return file_.get(); }

  /// Returns whether the output is a regular file, and not a stream or a device.
  [[nodiscard]] bool makes_file() const { return makes_file_; }

 private:
  void open_draft();
  void put(std::string_view bytes);
  [[noreturn]] void fail_to_write() const;

  std::string path_;
  std::string draft_path_;
  FileDescriptor file_;
  std::string buffer_;
  std::unique_ptr<Compressor> compressor_;
  bool makes_file_ = false;
  std::function<void(std::string_view)> receive_;
};

}  // namespace wikicrawl
