#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <cstdio>
#include <mutex>
#include <utility>

#include "base/strings.h"

namespace wikicrawl::log {
namespace {

struct Console {
  Console() {
    logger.set_pattern("wikicrawl: %l: %v");
    logger.set_level(spdlog::level::warn);
  }

  spdlog::logger logger{"wikicrawl", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
  std::mutex mutex;
  std::string live_line;
};

thread_local const WarningHandler* warning_handler = nullptr;

Console& console() {
  static Console instance;
  return instance;
}

spdlog::level::level_enum spdlog_level(Level level) {
  constexpr std::array kLevels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                               spdlog::level::err};
  return kLevels.at(static_cast<std::size_t>(level));
}

void replace_current_line(std::string_view line) {
  std::fputs(fmt::format("\r{}\x1b[K", line).c_str(), stderr);
}

}  // namespace

void set_level(Level level) { console().logger.set_level(spdlog_level(level)); }

void show_times() { console().logger.set_pattern("%Y-%m-%d %H:%M:%S %l: %v"); }

bool enabled(Level level) { return console().logger.should_log(spdlog_level(level)); }

WarningScope::WarningScope(const WarningHandler* handler) : outer_(std::exchange(warning_handler, handler)) {}

WarningScope::~WarningScope() { warning_handler = outer_; }

const WarningHandler* WarningScope::current() { return warning_handler; }

void write(Level level, std::string_view message) {
  if (level != Level::Warning || warning_handler == nullptr) return print(level, message);
  (*warning_handler)(printable(without_passwords(message)));
}

void print(Level level, std::string_view message) {
  if (!enabled(level)) return;
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  if (!out.live_line.empty()) replace_current_line("");
  out.logger.log(spdlog_level(level), printable(without_passwords(message)));
  if (!out.live_line.empty()) replace_current_line(out.live_line);
}

void set_live_line(std::string_view line) {
  Console& out = console();
  const std::scoped_lock lock(out.mutex);
  if (line == out.live_line) return;
  out.live_line = printable(line);
  replace_current_line(out.live_line);
}

}  // namespace wikicrawl::log
