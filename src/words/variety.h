#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/strings.h"
#include "model/article.h"

namespace wikicrawl {

/// A regional variety of a language, by data/varieties.tsv.
class Variety {
 public:
  enum class Region : std::uint8_t { Unmarked, Own, Other };

  /// Chooses a variety by its name. An empty name accepts every variety. Throws a usage Error for an unknown
  /// one.
  explicit Variety(std::string_view name);

  [[nodiscard]] bool is_any() const { return name_.empty(); }
  /// Returns its language tag, such as "pt-BR"; empty if it is no variety of that language.
  [[nodiscard]] std::string tag_in(std::string_view language) const;
  /// Returns the region of a sense with these labels. "chiefly US" does not restrict it to the US.
  [[nodiscard]] Region region_of(const Strings& labels, std::string_view language) const;

  /// Returns those in this variety's accent or in none. Failing that, all but those of another variety.
  [[nodiscard]] Strings pronunciations_of(const Entry& entry) const;

 private:
  std::string name_;
};

/// Returns whether a label such as "sometimes offensive" or "chiefly US" applies only to some uses.
bool is_hedged(std::string_view label);

}  // namespace wikicrawl
