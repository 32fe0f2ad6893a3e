#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace wikicrawl {

/// How far a long call has come.
struct Progress {
  enum class Stage : std::uint8_t {
    Crawling,
    Downloading,
    Importing,
    Rendering,
    Extracting,
    Indexing,
    Sending,
    Checking,
    Repairing,
    Copying,
    Reading,  ///< A list or an export may read the pages several times.
  };

  Stage stage = Stage::Crawling;
  std::uint64_t done = 0;   ///< Bytes while downloading, importing or copying; else pages or records.
  std::uint64_t total = 0;  ///< 0 if unknown.
  std::string text;         ///< One line for people, such as "1,204 pages, 310 queued, 4.9/s".
};

/// Lets a program follow a call, and stop it. Each function may be empty, may be called on any thread, and
/// must not throw.
struct Observer {
  /// Receives the progress, up to many times a second.
  std::function<void(const Progress&)> progress{};
  /// Receives each warning. If it is empty, warnings go to standard error.
  std::function<void(const std::string&)> warning{};
  /// Returns true to stop the call cleanly. It is asked very often, also by several threads at once. The next
  /// call goes on from where this one has stopped.
  std::function<bool()> should_stop{};
  /// Receives the warning that the corpus is incomplete. If it is empty, that is a warning like any other.
  std::function<void(const std::string&)> incomplete{};
};

}  // namespace wikicrawl
