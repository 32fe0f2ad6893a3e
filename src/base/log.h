#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

// A thin wrapper around spdlog, which keeps its heavy headers in one source file. Lines go to standard error,
// with control codes replaced.
namespace wikicrawl::log {

enum class Level : std::uint8_t { Debug, Info, Warning, Error };

/// Sets the lowest level that is printed. The default is Warning.
void set_level(Level level);
/// Starts each line with the time, for the log of a long run.
void show_times();
bool enabled(Level level);
/// Prints the message, unless it is a warning that a WarningScope takes.
void write(Level level, std::string_view message);
void print(Level level, std::string_view message);

using WarningHandler = std::function<void(const std::string&)>;

/// Scope guard that sends this thread's warnings to a handler. A thread that works for another one takes over
/// its current() handler, which may be null.
class WarningScope {
 public:
  explicit WarningScope(const WarningHandler* handler);
  WarningScope(const WarningScope&) = delete;
  WarningScope& operator=(const WarningScope&) = delete;
  ~WarningScope();

  static const WarningHandler* current();

 private:
  const WarningHandler* outer_;
};

/// Wraps `work` for another thread, so that its warnings go where this thread's do.
template <typename Work>
auto with_same_warnings(Work work) {
  return [handler = WarningScope::current(), work = std::move(work)] {
    const WarningScope scope(handler);
    return work();
  };
}

/// Shows `line` below the log on a terminal, replacing the previous one. An empty line removes it.
void set_live_line(std::string_view line);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
  if (enabled(Level::Debug)) write(Level::Debug, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::Warning, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace wikicrawl::log
