#include "extract/dictionary/senses.h"

#include "extract/boilerplate.h"
#include "extract/dictionary/glosses.h"
#include "extract/dictionary/limits.h"
#include "extract/dictionary/sense_notes.h"
#include "extract/dictionary/spelling.h"
#include "extract/failed_calls.h"
#include "extract/line_text.h"
#include "text/unicode.h"
#include "wikitext/expand/gaps.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

class SenseReader {
 public:
  SenseReader(const Edition& edition, FormKind heading_kind, Entry& entry)
      : edition_(edition), dropped_(edition.senses.drop), heading_kind_(heading_kind), entry_(entry) {}

  void read_list(const Node& list, const Sense& above) {
    Sense context = above;
    for (const Node& item : list.children()) {
      if (item.is(Tag::Dt)) {  // "2 Coloquial"
        const std::string term = read_line(item);
        context.labels = read_labels(after(term, " "), edition_);
        context.may_lack_labels = above.may_lack_labels || has_gap(item);
      }
      if (item.is(Tag::Li) || item.is(Tag::Dd)) read_item(item, context);
    }
  }

  void read_item(const Node& item, const Sense& above) {
    Sense sense = read_definition(read_line(item, [this](const Node& node) { return is_aside(node); }),
                                  marked_labels(item), edition_);
    read_form(item, sense);
    sense.may_lack_labels =
        std::exchange(has_lost_first_sense_, false) || above.may_lack_labels || has_gap(item);
    for (const std::string& label : above.labels) {
      kLabelsOfASense.add_once(sense.labels, label);
    }
    // "inflection of seed:" above a list of cases.
    constexpr std::size_t kLongestLead = 1000;
    if (above.gloss.ends_with(':') && above.gloss.size() <= kLongestLead && !sense.gloss.empty()) {
      sense.gloss = above.gloss + " " + sense.gloss;
      if (sense.form_of.empty())
        std::tie(sense.form_of, sense.inflected) = std::tie(above.form_of, above.inflected);
    }

    const Tag list = item.is(Tag::Dd) ? Tag::Dl : Tag::Ol;
    const Node* sublist =
        item.find_if([&](const Node& node) { return node.is(list) && !is_in_aside(node, item); });
    if (item.is(Tag::Dd) && !edition_.senses.nest_in_dl) sublist = nullptr;
    read_sense_notes(item, sublist, edition_, sense, entry_);
    const std::size_t place = entry_.senses.size();
    if (sublist != nullptr) read_list(*sublist, sense);
    const bool only_introduces =
        entry_.senses.size() > place && sense.gloss.ends_with(':') && sense.gloss.size() <= kLongestLead;
    kSensesOnAPage.check(entry_.senses.size());
    if (has_words(sense.gloss) && !only_introduces) {
      // The sub-senses move one place on, and those without a parent get this one.
      for (Sense& below : std::span(entry_.senses).subspan(place))
        below.parent = below.parent.value_or(static_cast<std::int64_t>(place) - 1) + 1;
      entry_.senses.insert(entry_.senses.begin() + static_cast<std::ptrdiff_t>(place), std::move(sense));
    } else if (entry_.senses.empty()) {
      has_lost_first_sense_ = sense.may_lack_labels;
    }
  }

 private:
  static bool has_words(std::string_view gloss) {
    return !gloss.empty() && gloss != "—" && gloss != "-" && gloss != "?" && gloss != ".";
  }

  [[nodiscard]] bool is_aside(const Node& node) const {
    return node.is(Tag::Ol) || node.is(Tag::Ul) || node.is(Tag::Dl) || node.is(Tag::Table) ||
           node.raw() == "figure" || node.has_class("thumb") || dropped_.matches(node);
  }

  [[nodiscard]] bool is_in_aside(const Node& node, const Node& item) const {
    for (const Node* above = node.parent(); above != &item; above = above->parent()) {
      if (is_aside(*above) || is_boilerplate(*above)) return true;
    }
    return false;
  }

  /// Returns the elements of the definition itself that pass the test, outermost only.
  template <typename Test>
  [[nodiscard]] std::vector<const Node*> parts(const Node& scope, const Test& test) const {
    std::vector<const Node*> found;
    for (const Node* node = &scope + 1; node < scope.end();) {
      const bool passed_over = node->is(Tag::Text) || is_aside(*node) || node->is(Tag::Sup);
      const bool wanted = !passed_over && test(*node);
      if (wanted) found.push_back(node);
      node = passed_over || wanted ? node->end() : node + 1;
    }
    return found;
  }

  [[nodiscard]] std::vector<const Node*> parts(const Node& scope, const html::Selectors& selectors) const {
    if (selectors.empty()) return {};
    return parts<>(scope, [&](const Node& node) { return selectors.matches(node); });
  }

  [[nodiscard]] bool has_gap(const Node& item) const {
    return !parts(item, [&](const Node& node) {
              return node.has_class(wikitext::kGapClass) || is_failed_call(node, edition_.code());
            }).empty();
  }

  [[nodiscard]] Strings marked_labels(const Node& item) const {
    Strings texts;
    for (const Node* mark : parts(item, edition_.labels.mark)) {
      const std::string text = read_line(*mark);

      kLabelsOfASense.add_once(
          texts, text.starts_with('(') && text.ends_with(')') ? text.substr(1, text.size() - 2) : text);
    }
    return texts;
  }

  /// Finds a form's lemma where no markup shows it: the link after the italic grammar terms.
  [[nodiscard]] const Node* unmarked_target(const Node& item, std::string_view gloss) const {
    constexpr std::size_t kLongestFormPhrase = 2000;
    const std::string_view phrase = before(gloss.substr(0, kLongestFormPhrase), " (");
    const auto links = parts(item, [&](const Node& node) {
      return node.is(Tag::A) && !contains(node.attribute("title"), ":") && contains(phrase, read_line(node));
    });
    const auto is_set_off = [&](const Node* link) {
      for (const Node* above = link->parent(); above != &item; above = above->parent()) {
        if (above->raw_attribute("lang") || above->is(Tag::B)) return true;
      }
      return link->find_if([](const Node& node) { return node.raw_attribute("lang").has_value(); }) !=
             nullptr;
    };
    const auto set_off = std::ranges::find_if(links, is_set_off);
    if (set_off != links.end()) return *set_off;
    return links.empty() ? nullptr : links.back();
  }

  /// Finds the descriptions of a form that have only general markup. Older pages use the same markup for
  /// forms as for any usage description, so the wording must decide.
  void find_weakly_marked(const Node& item, std::vector<const Node*>& marks,
                          std::vector<const Node*>& targets) const {
    for (const Node* mark : parts(item, edition_.form_of.weak_mark)) {
      const Node* word = mark->find_class("mention");
      if (word == nullptr) continue;
      const std::string phrase = read_line(*mark, [&](const Node& node) { return &node == word; });
      if (!contains(phrase + " ", " of ") || !edition_.form_of.grammar_words.any_in(before(phrase, " of")))
        continue;
      marks = {mark};
      const Node* link = word->find(Tag::A);
      targets = {link != nullptr ? link : word};
      return;
    }
  }

  /// Returns whether a gloss is like "feminine plural of X", for an edition that has no markup for forms.
  [[nodiscard]] bool is_only_grammar(std::string_view gloss) const {
    static const TagSet inflectional =
        tags_of_categories("case number person tense mood non-finite degree definiteness");
    if (!edition_.form_of.mark.empty()) return false;
    const std::string_view phrase = gloss.substr(0, gloss.rfind(' ') + 1);
    const auto ends_phrase = [&](std::string_view joiner) {
      return phrase.ends_with(" " + std::string(joiner) + " ");
    };
    if (std::ranges::none_of(edition_.form_of.joiners, ends_phrase)) return false;
    const GrammarReading reading = edition_.grammar().read(phrase);
    return reading.is_all_grammar() && ((reading.tags & inflectional).any() || entry_.pos == "adjective") &&
           reading.tags.any();
  }

  void read_form(const Node& item, Sense& sense) const {
    std::vector<const Node*> targets;
    for (const Node* link : parts(item, edition_.form_of.link)) {
      const Node* word =
          link->find_if([](const Node& node) { return node.raw_attribute("lang").has_value(); });
      targets.push_back(word != nullptr ? word : link);
    }
    auto marks = parts(item, edition_.form_of.mark);
    if (marks.empty()) find_weakly_marked(item, marks, targets);
    // Ignore a marked form that only comments on a definition, as in "A dog; short for hound dog".
    if (!marks.empty() && !sense.gloss.starts_with(before(read_line(*marks[0]), " "))) return;
    if (marks.empty() && heading_kind_ == FormKind::None &&
        !edition_.form_of.phrases.any_starts(sense.gloss) && !is_only_grammar(sense.gloss))
      return;
    if (targets.empty()) {
      if (const Node* link = unmarked_target(marks.empty() ? item : *marks[0], sense.gloss))
        targets.push_back(link);
    }

    Strings words;
    for (const Node* target : targets) kLemmasOfAnEntry.add_once(words, spelling_of(*target, entry_));
    std::string_view phrase = sense.gloss;
    if (!targets.empty())
      phrase = phrase.substr(0, phrase.rfind(" " + read_line(*targets[0]), phrase.find(" (")));
    for (const std::string_view joiner : edition_.form_of.joiners) {
      const std::string spaced = " " + std::string(joiner) + " ";
      const bool is_first = edition_.form_of.grammar_comes_first;
      const std::size_t at = is_first ? sense.gloss.find(spaced) : sense.gloss.rfind(spaced);
      if (words.empty() && marks.empty() && at != std::string::npos)
        add_once(words, before(std::string_view(sense.gloss).substr(at + spaced.size()), "."));
      if (is_first) phrase = before(phrase, spaced);
    }
    if (words.empty() && heading_kind_ == FormKind::None) return;
    mark_as_form(sense, std::string(phrase), std::move(words), heading_kind_, edition_);
  }

  const Edition& edition_;
  const html::Selectors& dropped_;
  FormKind heading_kind_;
  Entry& entry_;
  /// Set after a lost sense that may have been the word's main one. The next may then lack labels too.
  bool has_lost_first_sense_ = false;
};

}  // namespace

void read_senses(const Node& list, const Edition& edition, FormKind heading_kind, Entry& entry) {
  SenseReader reader(edition, heading_kind, entry);
  if (list.is(Tag::Dd) || list.is(Tag::Li)) {
    reader.read_item(list, {});
  } else {
    reader.read_list(list, {});
  }
}

}  // namespace wikicrawl
