#include "model/dump_name.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/clock.h"
#include "base/strings.h"

namespace wikicrawl {
namespace {

constexpr ByteSet kDigits("0123456789");

/// Reads the namespace from a file's name. Enterprise has one file for each namespace:
/// enwiki-NS0-20250301-ENTERPRISE-HTML, or enwiki_namespace_0.
std::optional<std::int64_t> enterprise_namespace(std::string_view stem) {
  if (stem.ends_with("-enterprise-html")) return parse_integer(before(after(stem, "-ns"), "-"));
  return parse_integer(after(stem, "_namespace_"));
}

/// Returns whether the name is SITE-YYYYMMDD-history or -current, as wikiteam writes it.
bool is_wikiteam_dump(std::string_view stem) {
  const auto words = split(stem, '-');
  return words.size() >= 3 && (words.back() == "history" || words.back() == "current") &&
         kDigits.span(words[words.size() - 2]) == 8;
}

}  // namespace

std::optional<DumpPart> part_of_dump(std::string_view file_name) {
  const std::size_t at = file_name.rfind("-p");
  if (at == std::string_view::npos) return std::nullopt;
  const std::string_view range = before(file_name.substr(at + 2), ".");
  // A page with a long history has parts of its own, -pArBrC.
  const bool is_of_one_page =
      std::ranges::count(range, 'r') == 2 && ByteSet("0123456789r").span(range) == range.size();
  const auto first = parse_integer(before(range, is_of_one_page ? "r" : "p"));
  const auto last = is_of_one_page         ? first
                    : contains(range, "p") ? parse_integer(after(range, "p"))
                                           : std::nullopt;
  if (!first || !last) return std::nullopt;
  std::string_view dump = file_name.substr(0, at);
  if (dump.ends_with(".xml")) {
    dump.remove_suffix(4);
    dump = dump.substr(0, dump.find_last_not_of("0123456789") + 1);  // The number of the job that wrote it.
  }
  return DumpPart{std::string(dump), *first, *last};
}

std::int64_t date_of_dump(std::string_view file_name) {
  const auto words = tokens(file_name, "-_.");
  const auto is_number = [&](std::size_t i, std::size_t digits) {
    return i < words.size() && words[i].size() == digits && kDigits.span(words[i]) == digits;
  };
  for (std::size_t i = 1; i < words.size(); ++i) {
    std::string day;
    if (is_number(i, 8))
      day = fmt::format("{}-{}-{}", words[i].substr(0, 4), words[i].substr(4, 2), words[i].substr(6));
    if (is_number(i, 4) && is_number(i + 1, 2) && is_number(i + 2, 2))
      day = fmt::format("{}-{}-{}", words[i], words[i + 1], words[i + 2]);
    if (const auto time = day.starts_with("20") ? parse_iso_time(day) : std::nullopt) return *time;
  }
  return 0;
}

bool names_whole_dump(std::string_view file_name, const std::vector<int>& namespaces) {
  if (part_of_dump(file_name)) return false;
  const std::string lower = ascii_lower(file_name);
  const std::string_view stem = before(before(before(before(lower, ".xml"), ".json"), ".ndjson"), ".tar");
  if (const auto only = enterprise_namespace(stem))
    return std::ranges::all_of(namespaces, [&](int id) { return id == *only; });
  if (stem.ends_with("pages-articles") || stem.ends_with("pages-articles-multistream"))
    return std::ranges::none_of(namespaces, is_user_or_talk);
  return stem.ends_with("pages-meta-current") || stem.ends_with("pages-meta-history") ||
         stem.ends_with("_pages_current") || stem.ends_with("_pages_full") || is_wikiteam_dump(stem);
}

}  // namespace wikicrawl
