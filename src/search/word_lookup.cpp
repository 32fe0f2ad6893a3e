#include "search/word_lookup.h"

#include <map>

#include "base/sorter.h"
#include "engines/wikis.h"
#include "text/typos.h"
#include "text/unicode.h"
#include "text/word_breaker.h"

namespace wikicrawl {
namespace {

/// A form such as "are" can be in the tables of very many pages.
constexpr std::size_t kMostPagesOfAWord = 50;

std::string loose_spelling(std::string_view word) {
  return without_marks(fold_case(straighten_apostrophes(word)));
}

/// Returns a word's term in the index. `role` is W for a headword, F for a form, and S for the word that a
/// subpage adds to.
std::string word_term(char role, std::string_view word) {
  return role + number_key(hash64(loose_spelling(word)));
}

/// Returns the term for a word of one language, which is given by its code or its name. With an empty word,
/// it is the term of the language itself.
std::string language_term(std::string_view language, std::string_view word = "") {
  return 'L' + number_key(hash64(fold_case(language) + "\t" + loose_spelling(word)));
}

/// Returns all forms of an entry. Only the inflections have the forms of several words, such as "will have
/// run".
Strings all_forms_of(const auto& entry) {
  Strings forms = entry.forms;
  for (const Inflection& inflection : entry.inflections) forms.push_back(inflection.form);
  return forms;
}

void add_form_terms(const auto& entry, Xapian::Document& document) {
  for (const std::string& form : all_forms_of(entry)) document.add_boolean_term(word_term('F', form));
}

DerivedIndex::Describe entry_describer(const Snapshot& snapshot) {
  return [&snapshot](UrlId id) -> std::optional<Xapian::Document> {
    const std::optional<PageHead> head = snapshot.page_of(id);
    if (!head) return std::nullopt;
    Xapian::Document document;
    for (const Entry& entry : snapshot.entries(*head)) {
      document.add_boolean_term(word_term('W', entry.word));
      add_form_terms(entry, document);
      for (const std::string& language : {entry.lang_code, entry.lang}) {
        if (language.empty()) continue;
        document.add_boolean_term(language_term(language));
        document.add_boolean_term(language_term(language, entry.word));
      }
    }
    if (const std::string& word = head->entry_notes.supplemented_word; !word.empty()) {
      document.add_boolean_term(word_term('S', word));
      for (const Supplement& supplement : snapshot.article(*head).supplements)
        add_form_terms(supplement, document);
    }
    return document.termlist_count() > 0 ? std::optional(document) : std::nullopt;
  };
}

/// Returns the pages that have the word in this role, in the order of their URLs.
std::vector<PageHead> pages_with(const DerivedIndex& index, const Snapshot& snapshot, char role,
                                 std::string_view word) {
  std::vector<UrlId> ids = index.read([&](const Xapian::Database& database) {
    std::vector<UrlId> found;
    for (auto page = database.postlist_begin(word_term(role, word));
         page != database.postlist_end("") && found.size() < kMostPagesOfAWord; ++page)
      found.push_back(*page);
    return found;
  });
  // A word's own page is found before the index has come to it.
  for (const Wiki& wiki : role == 'W' ? snapshot.crawl().wikis : Wikis{})
    ids.push_back(snapshot.find_url(engine_of(wiki).page_url(wiki, word)));
  std::vector<PageHead> pages;
  for (const UrlId id : without_repeats(std::move(ids))) {
    if (auto head = id != 0 ? snapshot.page_of(id) : std::nullopt) pages.push_back(std::move(*head));
  }
  std::ranges::sort(pages, {}, &PageHead::url);
  return pages;
}

class Lookup {
 public:
  Lookup(const DerivedIndex& index, const Snapshot& snapshot, const LanguageChoice& language, bool is_loose)
      : index_(index), snapshot_(snapshot), language_(language), is_loose_(is_loose) {}

  WordLookup find(std::string_view word) && {
    found_.entries = entries_of(word);
    for (const Entry& entry : found_.entries) {
      for (const std::string& lemma : entry.form_of) add_lemma_of(entry, lemma);
    }
    for (const PageHead& head : pages_with(index_, snapshot_, 'F', word)) {
      const std::string& supplemented = head.entry_notes.supplemented_word;
      for (const Entry& entry :
           supplemented.empty() ? whole_entries(index_, snapshot_, head) : entries_of(supplemented)) {
        const auto is_the_word = [&](const std::string& form) { return is_same(form, word); };
        if (entry.lemma && language_.matches(entry) && !is_the_word(entry.word) &&
            std::ranges::any_of(all_forms_of(entry), is_the_word))
          add_lemma(entry);
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_same(std::string_view one, std::string_view other) const {
    return is_loose_ ? loose_spelling(one) == loose_spelling(other)
                     : straighten_apostrophes(one) == straighten_apostrophes(other);
  }

  [[nodiscard]] std::vector<Entry> entries_of(std::string_view word) const {
    std::vector<Entry> entries;
    for (const PageHead& head : pages_with(index_, snapshot_, 'W', word)) {
      for (Entry& entry : whole_entries(index_, snapshot_, head)) {
        if (is_same(entry.word, word) && language_.matches(entry)) entries.push_back(std::move(entry));
      }
    }
    return entries;
  }

  /// Adds the entries of a form's lemma. A participle's lemma is of another part of speech.
  void add_lemma_of(const Entry& form, const std::string& lemma) {
    std::vector<Entry> entries = entries_of(lemma);
    std::erase_if(entries,
                  [&](const Entry& entry) { return entry.lang != form.lang || entry.word == form.word; });
    const bool has_same_pos = std::ranges::count(entries, form.pos, &Entry::pos) > 0;
    for (const Entry& entry : entries) {
      if (entry.pos == form.pos || !has_same_pos) add_lemma(entry);
    }
  }

  void add_lemma(const Entry& entry) {
    std::string key = fmt::format("{} {} {} {}", entry.url, entry.lang, entry.pos,
                                  entry.senses.empty() ? "" : entry.senses[0].gloss);
    if (lemma_keys_.insert(std::move(key)).second) found_.lemmas.push_back(entry);
  }

  const DerivedIndex& index_;
  const Snapshot& snapshot_;
  const LanguageChoice& language_;
  bool is_loose_;
  WordLookup found_;
  StringSet lemma_keys_;
};

/// Returns the words that are one typing mistake away. Those with the most senses come first, and forms last.
Strings suggestions_for(const DerivedIndex& index, const Snapshot& snapshot, std::string_view word,
                        const LanguageChoice& language) {
  constexpr std::size_t kLongestWord = 40;
  constexpr std::size_t kMostCandidates = 40;
  constexpr std::size_t kMostSuggestions = 8;
  if (count_characters(word) > kLongestWord) return {};
  const Strings spellings = index.read([&](const Xapian::Database& database) {
    Strings known;
    for (const std::string& spelling : typo_corrections(loose_spelling(word))) {
      const bool is_headword = database.term_exists(
          language.code().empty() ? word_term('W', spelling) : language_term(language.code(), spelling));
      if (is_headword || database.term_exists(word_term('F', spelling)))
        known.insert(is_headword ? known.begin() : known.end(), spelling);
    }
    return known;
  });
  std::map<std::string, std::size_t> senses;
  for (const std::string& spelling :
       std::span(spellings).first(std::min(spellings.size(), kMostCandidates))) {
    const WordLookup found = Lookup(index, snapshot, language, true).find(spelling);
    for (const Entry& entry : found.entries) senses[entry.word] += 1 + entry.senses.size();
    for (const Entry& lemma : found.lemmas) {
      for (const std::string& form : all_forms_of(lemma)) {
        if (loose_spelling(form) == spelling) senses.try_emplace(form, 0);
      }
    }
  }
  Strings words;
  for (const auto& [suggestion, count] : senses) words.push_back(suggestion);
  std::ranges::stable_sort(words, std::greater{}, [&](const std::string& each) { return senses.at(each); });
  words.resize(std::min(words.size(), kMostSuggestions));
  return words;
}

Strings degraded_pages_of(const DerivedIndex& index, const Snapshot& snapshot, std::string_view word,
                          const WordLookup& found) {
  Strings urls;
  for (const PageHead& head : pages_with(index, snapshot, 'W', word)) {
    if (head.entry_count == 0) add_once(urls, head.url);  // Its entries may be what it has lost.
  }
  for (const std::vector<Entry>* entries : {&found.entries, &found.lemmas}) {
    for (const Entry& entry : *entries) add_once(urls, entry.url);
  }
  std::erase_if(urls, [&](const std::string& url) {
    return !snapshot.page(url).value_or(PageHead{}).rendering.is_degraded;
  });
  return urls;
}

}  // namespace

const DerivedIndex::Kind kEntryIndex{"entries", 2, entry_describer};

WordLookup look_up_word(const DerivedIndex& index, const Snapshot& snapshot, std::string_view word,
                        const LanguageChoice& language) {
  WordLookup found = Lookup(index, snapshot, language, false).find(word);
  const auto is_empty = [&] { return found.entries.empty() && found.lemmas.empty(); };
  if (is_empty()) found = Lookup(index, snapshot, language, true).find(word);
  if (is_empty()) found.suggestions = suggestions_for(index, snapshot, word, language);
  found.degraded_pages = degraded_pages_of(index, snapshot, word, found);
  return found;
}

bool has_language(const DerivedIndex& index, std::string_view language) {
  return index.read(
      [&](const Xapian::Database& database) { return database.term_exists(language_term(language)); });
}

std::vector<Translation> words_with_entries(const DerivedIndex& index, const std::vector<Entry>& entries) {
  return index.read([&](const Xapian::Database& database) {
    std::vector<Translation> found;
    StringSet seen;
    for (const Entry& entry : entries) {
      std::vector<Translation> named = entry.translations;
      for (const Relation& related : entry.relations)
        named.push_back({entry.lang_code, entry.lang, related.word});
      for (const Translation& each : named) {
        const std::string& language = each.lang_code.empty() ? each.lang : each.lang_code;
        if (seen.insert(language + "\t" + each.word).second &&
            database.term_exists(language_term(language, each.word)))
          found.push_back(each);
      }
    }
    return found;
  });
}

std::vector<Entry> whole_entries(const DerivedIndex& index, const Snapshot& snapshot, const PageHead& head) {
  std::vector<Entry> entries = snapshot.entries(head);
  const std::string site = require_url(head.url).origin() + "/";
  for (const PageHead& subpage :
       entries.empty() ? std::vector<PageHead>{} : pages_with(index, snapshot, 'S', head.title)) {
    if (subpage.entry_notes.supplemented_word != head.title || !subpage.url.starts_with(site)) continue;
    for (const Supplement& supplement : snapshot.article(subpage).supplements)
      add_supplement(supplement, entries);
  }
  return entries;
}

std::vector<Strings> tags_as_form(const Entry& lemma, std::string_view form) {
  std::vector<Strings> tags;
  for (const Inflection& inflection : lemma.inflections) {
    if (!inflection.tags.empty() && loose_spelling(inflection.form) == loose_spelling(form))
      tags.push_back(inflection.tags);
  }
  static const Strings order = tags_in_reading_order();
  for (Strings& of_form : tags)
    std::ranges::stable_sort(of_form, {},
                             [](const std::string& tag) { return std::ranges::find(order, tag); });
  return tags;
}

}  // namespace wikicrawl
