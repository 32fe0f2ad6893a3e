#pragma once

#include <array>
#include <span>
#include <stdexcept>
#include <string_view>

#include "wikitext/lua/pattern.h"
#include "wikitext/page_state.h"

namespace wikicrawl::wikitext {

/// The pattern is malformed. The message is Lua's own, which modules can see.
struct PatternError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A script has used up its work or its memory. That ends its #invoke, and pcall cannot catch it.
struct ScriptLimit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void spend_on_script(WorkBudget& budget, std::uint64_t units) {
  if (!budget.spend(units)) throw ScriptLimit("a script takes too much work");
}

/// Matches Lua's patterns, and counts each step, as Lua's own matcher cannot be stopped. All offsets are in
/// bytes.
class PatternMatcher {
 public:
  struct Capture {
    enum class Kind : std::uint8_t { Open, Text, Position };
    std::size_t begin;
    std::size_t end;
    Kind kind;
  };

  PatternMatcher(std::string_view text, const Pattern& pattern, WorkBudget& budget)
      : text_(text), pattern_(pattern), unit_(pattern.unit), budget_(budget) {}

  /// Returns whether there is a match that starts at `offset`, or if not `is_anchored`, later.
  bool find(std::size_t offset, bool is_anchored);

  // Of the last match.
  [[nodiscard]] Capture whole() const { return whole_; }
  [[nodiscard]] std::span<const Capture> captures() const {
    return std::span(captures_).first(capture_count_);
  }

  /// Returns the offset of the unit after the one at `offset`.
  [[nodiscard]] std::size_t next(std::size_t offset) const;

 private:
  static constexpr std::size_t kFailed = std::string_view::npos;
  static constexpr std::size_t kMostCaptures = 32;

  using Item = Pattern::Item;

  // `at` is an offset in the text. These return the end of the match, or kFailed.
  std::size_t match(std::size_t at, const Item* item, int depth);
  std::size_t match_repeats(std::size_t at, const Item* item, int depth);
  std::size_t match_capture(std::size_t at, const Item* item, int depth);
  /// Matches one unit of the text.
  [[nodiscard]] std::size_t match_single(std::size_t at, const Item& item) const;
  std::size_t match_balanced(std::size_t at, const Item& item);
  std::size_t match_back_reference(std::size_t at, std::size_t index);

  [[nodiscard]] bool is_frontier(std::size_t at, const CharacterSet& set) const;
  /// Returns the first offset from this one on at which a match can start.
  std::size_t next_start(std::size_t offset);
  [[nodiscard]] std::size_t previous(std::size_t offset) const;

  std::string_view text_;
  const Pattern& pattern_;
  TextUnit unit_;
  WorkBudget& budget_;
  Capture whole_{};
  std::array<Capture, kMostCaptures> captures_;
  std::size_t capture_count_ = 0;
};

}  // namespace wikicrawl::wikitext
