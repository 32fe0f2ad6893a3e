#pragma once

#include <functional>
#include <map>

#include "base/sorter.h"
#include "words/sorted_words.h"

namespace wikicrawl {

/// Makes a form of its root.
struct SuffixRule {
  std::string strip;
  std::string add;
  bool takes_possessive = false;  ///< Whether the form does.

  auto operator<=>(const SuffixRule&) const = default;
};

/// A line of a .dic file.
struct Root {
  std::string word;
  bool is_offensive = false;
  bool takes_possessive = false;
  std::vector<std::uint32_t> rules;  ///< Sorted indexes.
};

/// A word of a spell checker.
struct SpeltWord {
  std::string word;
  std::string lemma;
  bool is_offensive = false;
  bool takes_possessive = false;
};

/// Learns suffix rules from lemmas and their forms. A root gets just the rules that give its own forms, so
/// together they give exactly the words that were added.
class AffixRules {
 public:
  explicit AffixRules(std::size_t most_rules) : most_rules_(most_rules) {}

  void add(const SpeltWord& word);
  /// Call it after the last add().
  void learn();

  /// The most used come first.
  [[nodiscard]] const std::vector<SuffixRule>& rules() const { return rules_; }
  [[nodiscard]] std::uint64_t root_count() const { return roots_.size(); }
  /// In the order in which their words were added.
  void for_each_root(const std::function<void(const Root&)>& visit) const;

 private:
  void choose_rules();

  std::size_t most_rules_;
  Sorter paradigms_;
  std::vector<SuffixRule> rules_;
  Sorter roots_;
};

}  // namespace wikicrawl
