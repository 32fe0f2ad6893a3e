#include "cli/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>

#include "base/log.h"
#include "base/strings.h"
#include "cli/stop_signals.h"
#include "text/unicode.h"

namespace wikicrawl::cli {
namespace {

constexpr Seconds kLongestLogPause{300};
constexpr Seconds kRedrawPause{0.1};

struct CurrentLine {
  std::mutex mutex;
  std::string text;
};

CurrentLine& current_line() {
  static CurrentLine line;
  return line;
}

void set_current_line(const std::string& text) {
  const std::scoped_lock lock(current_line().mutex);
  current_line().text = text;
}

bool is_terminal() {
  const char* kind = std::getenv("TERM");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return isatty(STDERR_FILENO) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

std::size_t terminal_width() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 200;
}

}  // namespace

ProgressDisplay::ProgressDisplay()
    : live_(is_terminal()), next_show_(clock_.now() + (live_ ? Seconds(0) : log_pause_)) {
  if (!live_) log::show_times();
}

ProgressDisplay::~ProgressDisplay() {
  set_current_line("");
  log::set_live_line("");
}

void ProgressDisplay::show(const std::string& line) {
  set_current_line(line);
  if (!log::enabled(log::Level::Info) || clock_.now() < next_show_) return;
  if (live_) {
    log::set_live_line(first_characters(line, terminal_width() - 1));  // A wrapped line could not be erased.
  } else {
    log::write(log::Level::Info, line);
    log_pause_ = std::min(log_pause_ * 1.5, kLongestLogPause);
  }
  next_show_ = clock_.now() + (live_ ? kRedrawPause : log_pause_);
}

std::string current_progress() {
  const std::scoped_lock lock(current_line().mutex);
  return current_line().text;
}

Observer ProgressDisplay::observer() {
  return {.progress = [this](const Progress& progress) { show(progress.text); }};
}

Observer ProgressDisplay::stopping_observer() {
  Observer stopping = observer();
  stopping.should_stop = [&stop = catch_stop_signals()] { return stop.load(); };
  return stopping;
}

}  // namespace wikicrawl::cli
