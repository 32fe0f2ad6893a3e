#include "corpus/form_check.h"

#include "base/sorter.h"
#include "corpus/dictionary.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

/// What is known of a word of one kind. A note's first byte says which, and 8 bytes of a page's id follow.
enum FormNote : char {
  kEntry = 'E',       ///< Then its forms, one a line.
  kLemmas = 'L',      ///< Then the words that its entry calls it a form of, one a line.
  kClaimedBy = 'C',   ///< Then a word whose entry calls itself a form of this one.
  kListedUnder = 'U'  ///< Then a lemma that lists it.
};

/// Tells which words surely have no page, in fixed memory. Most listed forms have none.
class HeadwordSketch {
 public:
  explicit HeadwordSketch(const Snapshot& snapshot) {
    snapshot.scan_pages([&](const PageHead& head) {
      for_each_headword(head, [&](const Headword& headword) { bits_[hash64(headword.word) % kBits] = true; });
    });
  }
  [[nodiscard]] bool may_have(std::string_view word) const { return bits_[hash64(word) % kBits]; }

 private:
  static constexpr std::size_t kBits = 1U << 27U;
  std::vector<bool> bits_ = std::vector<bool>(kBits);
};

void compare(std::string_view key, const std::vector<std::string_view>& notes,
             const std::function<void(const FormMismatch&)>& report) {
  const auto page_of = [](std::string_view note) { return read_number(note.substr(1, 8)); };
  std::optional<UrlId> page;
  std::vector<std::string_view> forms;
  std::vector<std::string_view> lemmas;
  for (const std::string_view note : notes) {
    if (note[0] == kEntry) page = page_of(note);
    if (note[0] == kEntry || note[0] == kLemmas)
      std::ranges::copy(tokens(note.substr(9), "\n"), std::back_inserter(note[0] == kEntry ? forms : lemmas));
  }
  if (!page) return;
  const std::string_view kind = before(key, "\t");
  const std::string_view word = after(key, "\t");
  for (const std::string_view note : without_repeats(notes)) {
    const std::string_view other = note.substr(9);
    if (note[0] == kClaimedBy && !has(forms, other)) report({false, kind, other, *page});
    if (note[0] == kListedUnder && !has(lemmas, other)) report({true, kind, word, page_of(note)});
  }
}

}  // namespace

void check_forms(const Snapshot& snapshot, const std::function<void(const FormMismatch&)>& report) {
  if (snapshot.counters().dictionary_pages == 0) return;
  const HeadwordSketch headwords(snapshot);
  const Dictionary dictionary(snapshot);
  Sorter by_word;
  snapshot.scan_pages([&](const PageHead& head) {
    std::vector<Entry> entries = snapshot.brief_entries(head);
    dictionary.add_supplements(head, entries);
    for (const Entry& entry : entries) {
      const auto add = [&](const std::string& word, FormNote kind, const std::string& text) {
        by_word.add(entry.lang + " " + entry.pos + "\t" + word,
                    static_cast<char>(kind) + number_key(head.id) + text);
      };
      add(entry.word, kEntry, join(entry.forms, "\n"));
      for (const std::string& form : entry.forms) {
        if (headwords.may_have(form)) add(form, kListedUnder, entry.word);
      }
      for (const Sense& sense : entry.senses) {
        for (const std::string& lemma : sense.form_of) {
          add(entry.word, kLemmas, lemma);
          if (sense.inflected && lemma != entry.word) add(lemma, kClaimedBy, entry.word);
        }
      }
    }
  });
  by_word.for_each_group([&](std::string_view key, const auto& notes) { compare(key, notes, report); });
}

}  // namespace wikicrawl
