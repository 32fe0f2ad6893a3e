#include "words/variety.h"

#include "base/error.h"
#include "base/tables.h"
#include "extract/dictionary/edition.h"

namespace wikicrawl {
namespace {

const std::vector<TableRow>& varieties() {
  static const std::vector<TableRow> rows = read_table("varieties.tsv");
  return rows;
}

std::span<const std::string_view> names_of(const TableRow& variety) { return std::span(variety).subspan(3); }

bool is_named(const TableRow& variety, std::string_view name) {
  return std::ranges::any_of(names_of(variety),
                             [&](std::string_view own) { return equals_ignoring_case(own, name); });
}

/// Strips qualifiers: "chiefly US slang" gives "US", but "American football" is unchanged.
std::string place_in(std::string_view label) {
  static const Strings qualifiers{
      "chiefly",    "mainly",   "especially", "now",     "only",    "sometimes",  "originally",   "spelling",
      "form",       "standard", "English",    "slang",   "dialect", "dialectal",  "regional",     "informal",
      "colloquial", "Northern", "Southern",   "Eastern", "Western", "Midwestern", "South-Western"};
  Strings words;
  for (const std::string_view word : tokens(label, " ")) {
    if (!has(qualifiers, word)) words.emplace_back(word);
  }
  return words == Strings{"Oxford", "British"} ? "Oxford" : join(words, " ");
}

}  // namespace

Variety::Variety(std::string_view name) : name_(replace_all(trim(name), "_", "-")) {
  if (is_any() || std::ranges::any_of(varieties(), [&](const TableRow& row) { return is_named(row, name_); }))
    return;
  Strings names;
  for (const TableRow& row : varieties()) add_once(names, row[1]);
  fail_option("variety", fmt::format("'{}' is none of {}", name_, join(names, ", ")),
              did_you_mean(name_, names));
}

std::string Variety::tag_in(std::string_view language) const {
  for (const TableRow& row : varieties()) {
    if (row[0] == language && is_named(row, name_) && before(row.back(), "-") == language)
      return std::string(row.back());
  }
  return "";
}

Variety::Region Variety::region_of(const Strings& labels, std::string_view language) const {
  if (is_any() || labels.empty()) return Region::Unmarked;
  const auto own = std::ranges::find_if(
      varieties(), [&](const TableRow& row) { return row[0] == language && is_named(row, name_); });
  if (own == varieties().end()) return Region::Unmarked;
  Region region = Region::Unmarked;
  if ((*own)[1] == "Oxford" && has(labels, "non-Oxford")) return Region::Other;
  for (const std::string& label : labels) {
    const std::string place = place_in(label);
    for (const TableRow& row : varieties()) {
      if (row[0] != language || !has(names_of(row), place)) continue;
      const bool loosely = is_hedged(label) || contains_words(label, "chiefly") ||
                           contains_words(label, "especially") || contains_words(label, "mainly");
      if (&row == &*own || has(tokens((*own)[2], ","), row[1]) || loosely) return Region::Own;
      region = Region::Other;
    }
  }
  return region;
}

Strings Variety::pronunciations_of(const Entry& entry) const {
  if (is_any() || entry.pronunciations.empty()) return entry.ipa;
  const auto is_of = [&](const Pronunciation& each, bool by_own_name) {
    return std::ranges::any_of(varieties(), [&](const TableRow& row) {
      return row[0] == entry.lang_code && is_named(row, name_) == by_own_name &&
             std::ranges::any_of(each.accents, [&](const std::string& accent) {
               return has(names_of(row), place_in(accent));
             });
    });
  };
  Strings own;
  Strings shared;  // With a wider region, as Canada's are with North America.
  Strings unmarked;
  for (const Pronunciation& each : entry.pronunciations) {
    if (is_of(each, true)) add_once(own, each.ipa);
    if (region_of(each.accents, entry.lang_code) == Region::Own) add_once(shared, each.ipa);
    if (!is_of(each, false) && !is_of(each, true)) add_once(unmarked, each.ipa);
  }
  if (own.empty()) own = std::move(shared);
  // One with no accent at all holds everywhere.
  for (const Pronunciation& each : entry.pronunciations) {
    if (each.accents.empty()) add_once(own, each.ipa);
  }
  return own.empty() ? unmarked : own;
}

bool is_hedged(std::string_view label) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"sometimes", "occasionally", "originally", "formerly", "not",
                                              "except", "possibly", "outside", "in"},
      [&](std::string_view word) { return contains_words(label, word); });
}

}  // namespace wikicrawl
