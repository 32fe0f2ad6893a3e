#include "frontier/seen_pages.h"

#include "store/record_format.h"

namespace wikicrawl {

void SeenPages::add(const std::vector<std::uint64_t>& pages) {
  store_.put_value(key_of(parts()), encode(pages));
  store_.put_value(name_, std::to_string(parts() + 1));
}

std::optional<std::vector<std::uint64_t>> SeenPages::read() const {
  std::vector<std::uint64_t> pages;
  for (std::int64_t part = 0; part < parts(); ++part) {
    const std::string bytes = store_.value(key_of(part));
    if (bytes.empty()) return std::nullopt;
    std::ranges::copy(decode<std::vector<std::uint64_t>>(bytes), std::back_inserter(pages));
  }
  return parts() == 0 ? std::nullopt : std::optional(without_repeats(std::move(pages)));
}

void SeenPages::clear() {
  if (parts() == 0) return;
  for (std::int64_t part = 0; part < parts(); ++part) store_.erase_value(key_of(part));
  store_.erase_value(name_);
}

}  // namespace wikicrawl
