#include "importing/forecast.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace wikicrawl {
namespace {

// Both are those of English Wiktionary's modules; see docs/measurements.md.
constexpr Seconds kToRenderAPage(0.005);
constexpr double kGrowthByRendering = 1.7;

}  // namespace

std::string Forecast::text() const {
  std::string line =
      fmt::format("expect about {} more, in {}", counted(pages, "page"), format_duration(reading));
  if (rendering > Seconds(0))
    line += fmt::format(", then {} of rendering if its templates cost what English Wiktionary's do",
                        format_duration(rendering));
  return line + (store_bytes > 0
                     ? fmt::format(". The store will grow by about {}.", format_bytes(store_bytes))
                     : ".");
}

void Forecast::require_room(std::uint64_t free_bytes) const {
  if (store_bytes <= free_bytes) return;
  fail(fmt::format("the disk is too small: the store will grow by about {}, and only {} is free",
                   format_bytes(store_bytes), format_bytes(free_bytes)),
       "Free some space and run the same command again, which goes on from here. Or put --store on a larger "
       "disk.");
}

std::optional<Forecast> Forecaster::observe(const ImportProgress& progress, Instant now,
                                            std::uint64_t store_bytes) {
  constexpr Seconds kShortestSample(8);
  // The first two commits hold the first page, and what a resumed import has passed over.
  constexpr int kFirstUsefulCommit = 3;
  const Sample sample{now, std::exchange(committed_bytes_, progress.bytes_read), progress.pages, store_bytes};
  if (++commits_ <= kFirstUsefulCommit) first_ = sample;
  if (now - first_.time < kShortestSample || sample.file_bytes <= first_.file_bytes ||
      progress.bytes_total < sample.file_bytes)
    return std::nullopt;

  const double times = static_cast<double>(progress.bytes_total - sample.file_bytes + later_bytes_) /
                       static_cast<double>(sample.file_bytes - first_.file_bytes);
  const auto scaled = [&](std::uint64_t from, std::uint64_t to) {
    return static_cast<double>(std::max(from, to) - from) * times;
  };
  const bool renders = renders_ && progress.is_wikitext;
  const double pages = scaled(first_.pages, sample.pages);
  return Forecast{
      static_cast<std::uint64_t>(pages), (now - first_.time) * times,
      renders ? kToRenderAPage * (pages + static_cast<double>(sample.pages)) / cores_ : Seconds(0),
      static_cast<std::uint64_t>(scaled(first_.store_bytes, store_bytes) *
                                 (renders ? kGrowthByRendering : 1))};
}

}  // namespace wikicrawl
