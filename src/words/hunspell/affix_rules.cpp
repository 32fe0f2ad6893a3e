#include "words/hunspell/affix_rules.h"

#include <set>
#include <span>

#include "store/codec.h"
#include "text/unicode.h"

namespace wikicrawl {
namespace {

struct Member {
  std::string_view word;
  bool takes_possessive = false;
  std::uint64_t place = 0;
};

/// A lemma's words that start with the same letter and are equally offensive. The root comes first: the
/// lemma, or else the shortest.
struct Paradigm {
  Paradigm(std::string_view key, const std::vector<std::string_view>& values) {
    std::string_view lemma;
    codec::Reader{key}(lemma, is_offensive);
    for (const std::string_view value : values) {
      Member& member = members.emplace_back();
      codec::Reader{value}(member.word, member.takes_possessive, member.place);
    }
    std::ranges::stable_sort(members, {}, [&](const Member& member) {
      return std::tuple(member.word != lemma, member.word.size(), member.word);
    });
    members.erase(std::ranges::unique(members, {}, &Member::word).begin(), members.end());
  }

  std::vector<Member> members;
  bool is_offensive = false;
};

template <typename... Fields>
std::string encoded(const Fields&... fields) {
  codec::Writer writer;
  writer(fields...);
  return std::move(writer).take();
}

/// Nothing for one that an affix file cannot hold: there "0" is nothing, and a slash starts flags.
std::optional<SuffixRule> rule_for(std::string_view root, const Member& form) {
  std::size_t shared = 0;
  for (std::size_t end = 0; end < root.size(); shared = end) {
    next_code_point(root, end);
    if (form.word.substr(shared, end - shared) != root.substr(shared, end - shared)) break;
  }
  SuffixRule rule{std::string(root.substr(shared)), std::string(form.word.substr(shared)),
                  form.takes_possessive};
  if (rule.strip == "0" || rule.add == "0" || contains(rule.strip + rule.add, "/")) return std::nullopt;
  return rule;
}

}  // namespace

void AffixRules::add(const SpeltWord& word) {
  paradigms_.add(encoded(word.lemma, word.is_offensive, std::uint32_t{first_code_point(word.word)}),
                 encoded(word.word, word.takes_possessive, paradigms_.size()));
}

void AffixRules::choose_rules() {
  Sorter uses;
  paradigms_.for_each_group([&](std::string_view key, const std::vector<std::string_view>& values) {
    const Paradigm paradigm(key, values);
    for (const Member& form : std::span(paradigm.members).subspan(1)) {
      if (const auto rule = rule_for(paradigm.members[0].word, form))
        uses.add(encoded(rule->strip, rule->add, rule->takes_possessive), "");
    }
  });
  std::set<std::pair<std::uint64_t, SuffixRule>> best;
  uses.for_each_group([&](std::string_view key, const std::vector<std::string_view>& each_use) {
    SuffixRule rule;
    codec::Reader{key}(rule.strip, rule.add, rule.takes_possessive);
    best.emplace(~each_use.size(), std::move(rule));
    if (best.size() > most_rules_) best.erase(std::prev(best.end()));
  });
  for (const auto& [rank, rule] : best) rules_.push_back(rule);
}

void AffixRules::learn() {
  choose_rules();
  std::map<SuffixRule, std::uint32_t> indexes;
  for (const SuffixRule& rule : rules_) indexes.emplace(rule, indexes.size());
  paradigms_.for_each_group([&](std::string_view key, const std::vector<std::string_view>& values) {
    const Paradigm paradigm(key, values);
    const auto add_root = [&](const Member& root, const std::vector<std::uint32_t>& rules) {
      roots_.add(number_key(root.place),
                 encoded(root.word, paradigm.is_offensive, root.takes_possessive, rules));
    };
    std::vector<std::uint32_t> rules;
    for (const Member& form : std::span(paradigm.members).subspan(1)) {
      const auto rule = rule_for(paradigm.members[0].word, form);
      const auto index = rule ? indexes.find(*rule) : indexes.end();
      index == indexes.end() ? add_root(form, {}) : rules.push_back(index->second);
    }
    add_root(paradigm.members[0], without_repeats(std::move(rules)));
  });
}

void AffixRules::for_each_root(const std::function<void(const Root&)>& visit) const {
  roots_.for_each([&](std::string_view /*place*/, std::string_view value) {
    Root root;
    codec::Reader{value}(root.word, root.is_offensive, root.takes_possessive, root.rules);
    visit(root);
  });
}

}  // namespace wikicrawl
