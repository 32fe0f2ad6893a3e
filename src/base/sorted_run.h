#pragma once

#include <array>
#include <string>
#include <string_view>

#include "base/files.h"

namespace wikicrawl {

// A run of sorted records in a temporary file. It is a series of blocks, each with three compressed columns:
// the records' lengths, what each key adds to the start that it shares with the key before, and the values.

class RunWriter {
 public:
  explicit RunWriter(TempFile& file) : file_(file) {}

  void add(std::string_view key, std::string_view value);
  /// Writes the last block.
  void flush();

 private:
  TempFile& file_;
  std::array<std::string, 3> columns_;
  std::string last_key_;
};

class RunReader {
 public:
  /// Reads a run, whose bytes must outlive it. If their `file` is given, what has been read is discarded
  /// there.
  RunReader(std::string_view run, TempFile* file) : run_(run), blocks_(run), file_(file) {}
  RunReader(const RunReader&) = delete;
  RunReader& operator=(const RunReader&) = delete;

  /// Moves to the next record. Returns false at the end.
  bool next();

  std::string key;
  std::string_view value;

 private:
  std::string_view run_;
  std::string_view blocks_;  ///< Those that are not read yet.
  TempFile* file_;
  std::array<std::string, 3> columns_;
  std::array<std::string_view, 3> unread_;
};

}  // namespace wikicrawl
