#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string_view>
#include <utility>

// A thin wrapper around spdlog, which keeps its heavy headers in one source file. Lines go to standard error,
// with control codes replaced.
namespace wikicrawl::log {

enum class Level : std::uint8_t { Debug, Info, Warning, Error };

/// The default is Warning.
void set_level(Level level);
/// Starts each line with the time, for the log of a long run.
void show_times();
bool enabled(Level level);
void write(Level level, std::string_view message);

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
