#pragma once

#include "base/clock.h"
#include "importing/importer.h"

namespace wikicrawl {

/// What the rest of an import will take.
struct Forecast {
  std::uint64_t pages = 0;
  Seconds reading{};
  Seconds rendering{};
  std::uint64_t store_bytes = 0;

  /// Returns it in a sentence or two.
  [[nodiscard]] std::string text() const;
  /// Throws Error if the store would not fit.
  void require_room(std::uint64_t free_bytes) const;
};

/// Makes a forecast from the first seconds of one file's import. How far a file is compressed, and how much
/// of it is wanted, is known no earlier.
class Forecaster {
 public:
  /// `later_bytes` is the size of the files that follow.
  Forecaster(std::uint64_t later_bytes, bool renders, unsigned cores)
      : later_bytes_(later_bytes), renders_(renders), cores_(cores) {}

  /// Takes the progress at the start of a commit. Returns nothing until it has seen enough.
  std::optional<Forecast> observe(const ImportProgress& progress, Instant now, std::uint64_t store_bytes);

 private:
  struct Sample {
    Instant time;
    std::uint64_t file_bytes;
    std::uint64_t pages;
    std::uint64_t store_bytes;
  };

  std::uint64_t later_bytes_;
  bool renders_;
  unsigned cores_;
  int commits_ = 0;
  std::uint64_t committed_bytes_ = 0;
  Sample first_{};
};

}  // namespace wikicrawl
