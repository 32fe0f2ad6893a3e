#include "exporting/stardict.h"

#include <fmt/format.h>

#include <filesystem>

#include "base/error.h"
#include "base/sorter.h"
#include "corpus/dictionary.h"
#include "text/languages.h"

namespace wikicrawl {
namespace {

/// Sorts as StarDict does: without regard to ASCII case, then by bytes.
std::string key_of(std::string_view word) { return ascii_lower(word).append(1, '\0').append(word); }
std::string_view word_of(std::string_view key) { return key.substr(key.find('\0') + 1); }

bool fits_index(std::string_view word) { return !word.empty() && word.size() < 256; }

/// Returns the entry as plain text, which no reader takes for markup.
std::string article_of(const Entry& entry, bool with_language) {
  std::string text = fmt::format("{} ({}{})", entry.word, with_language ? entry.lang + ", " : "",
                                 replace_all(entry.pos, "-", " "));
  if (!entry.ipa.empty()) text += " " + join(entry.ipa, ", ");
  std::size_t number = 0;
  for (const Sense& sense : entry.senses) {
    text += fmt::format("\n{}. {}{}", ++number,
                        sense.labels.empty() ? "" : "(" + join(sense.labels, ", ") + ") ", sense.gloss);
    for (const std::string& example : sense.examples) text += "\n    " + example;
  }
  return text + "\n\n";
}

/// What is known of a word. Its first byte says which.
enum Note : char {
  kOwnText = 'A',   ///< An entry with a meaning of its own.
  kFormText = 'B',  ///< An entry that only says what the word is a form of.
  kHasForm = 'F',
  kFormOf =
      'L',  ///< Where its lemma's text starts and how long it is, in 8 bytes each, then the lemma's key.
};

std::string note(Note kind, std::string_view text) { return std::string(1, kind).append(text); }

/// Readers show one article for a word. So a form with only one lemma is a synonym of it, and any other
/// word's article also has the text of its lemmas.
class StarDictWriter {
 public:
  explicit StarDictWriter(const std::string& stem)
      : index_(stem + ".idx"), articles_(stem + ".dict"), synonyms_(stem + ".syn") {}

  void add(const Entry& entry, bool with_language) {
    const bool is_form = !entry.senses.empty() && std::ranges::all_of(entry.senses, &Sense::inflected);
    if (fits_index(entry.word))
      entries_.add(key_of(entry.word),
                   note(is_form ? kFormText : kOwnText, article_of(entry, with_language)));
    for (const std::string& form : entry.forms) link(entry.word, form);
    for (const Sense& sense : entry.senses) {
      for (const std::string& lemma : sense.inflected ? sense.form_of : Strings{}) link(lemma, entry.word);
    }
  }

  /// Returns the lines of the .ifo file that give the sizes.
  std::string write() {
    entries_.for_each_group([&](std::string_view key, const auto& notes) { pass_to_forms(key, notes); });
    words_.for_each_group([&](std::string_view key, const auto& notes) { write_word(key, notes); });
    Sorter synonyms;
    // Each lemma's number was added under its key, and its forms under a key just after that.
    std::string number;
    numbers_.for_each([&](std::string_view key, std::string_view value) {
      if (key.ends_with('\0'))
        synonyms.add(value, number);
      else
        number = value;
    });
    synonyms.for_each([&](std::string_view key, std::string_view lemma) {
      synonyms_.write(std::string(word_of(key)).append(1, '\0').append(lemma));
    });
    for (Output* file : {&index_, &articles_, &synonyms_}) file->sync();
    return fmt::format("wordcount={}\nsynwordcount={}\nidxfilesize={}\n", count_, synonyms.size(),
                       index_size_);
  }

  void finish() {
    for (Output* file : {&index_, &articles_, &synonyms_}) file->finish();
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }

 private:
  void link(const std::string& lemma, const std::string& form) {
    if (form != lemma && fits_index(form)) entries_.add(key_of(lemma), note(kHasForm, form));
  }

  void pass_to_forms(std::string_view key, const std::vector<std::string_view>& notes) {
    const std::size_t begin = lemma_texts_.size();
    std::string text;
    for (const std::string_view each : notes) {
      if (each[0] == kOwnText) text += each.substr(1);
      if (each[0] != kHasForm) words_.add(key, each);
    }
    if (text.empty()) return;
    lemma_texts_.append(text);
    const std::string lemma = note(kFormOf, number_key(begin) + number_key(text.size()).append(key));
    for (const std::string_view each : without_repeats(notes)) {
      if (each[0] == kHasForm) words_.add(key_of(each.substr(1)), lemma);
    }
  }

  void write_word(std::string_view key, const std::vector<std::string_view>& notes) {
    const auto is = [](Note kind) { return [kind](std::string_view each) { return each[0] == kind; }; };
    if (std::ranges::none_of(notes, is(kOwnText)) && std::ranges::count_if(notes, is(kFormOf)) == 1) {
      numbers_.add(std::string(std::ranges::find_if(notes, is(kFormOf))->substr(17)).append(1, '\0'), key);
      return;
    }
    std::string text;
    for (const std::string_view each : notes) {
      if (each[0] != kFormOf) text += each.substr(1);
    }
    for (const std::string_view each : notes) {
      if (each[0] == kFormOf)
        text += lemma_texts_.content().substr(read_number(each.substr(1, 8)), read_number(each.substr(9, 8)));
    }
    const std::string_view article = trim(text);
    if (articles_size_ + article.size() > UINT32_MAX)
      fail_limit("the dictionary is over StarDict's limit of 4 GiB", "Export one language, with --lang.");
    const std::string item = std::string(word_of(key)).append(1, '\0') + number_key(articles_size_, 4) +
                             number_key(article.size(), 4);
    index_.write(item);
    index_size_ += item.size();
    articles_.write(article);
    articles_size_ += article.size();
    numbers_.add(key, number_key(count_++, 4));
  }

  Output index_;
  Output articles_;
  Output synonyms_;
  Sorter entries_;
  Sorter words_;
  Sorter numbers_;
  TempFile lemma_texts_;
  std::uint64_t count_ = 0;
  std::uint64_t index_size_ = 0;
  std::uint64_t articles_size_ = 0;
};

std::string description_of(const CorpusOrigin& origin, const Status& status) {
  return printable(fmt::format("By the contributors of {}.{}{}", join(origin.sites, ", "),
                               origin.licences.empty() ? "" : " Licence: " + join(origin.licences, " "),
                               status.is_complete() ? "" : " The corpus is " + status.verdict()));
}

}  // namespace

std::uint64_t export_stardict(const Snapshot& snapshot, const Status& status, const LanguageChoice& language,
                              const std::string& path) {
  Output info(path);
  StarDictWriter writer(std::filesystem::path(path).replace_extension());
  Dictionary(snapshot).for_each_entry(language,
                                      [&](const Entry& entry) { writer.add(entry, language.is_any()); });
  const std::string sizes = writer.write();
  if (writer.count() == 0 && !language.is_known()) language.reject("lang", {});
  const CorpusOrigin origin = read_origin(snapshot, status);
  Strings hosts;
  for (const std::string& site : origin.sites) hosts.emplace_back(after(site, "//"));
  const std::string name =
      join(hosts, ", ") +
      (language.code().empty() ? "" : " (" + english_language_name(language.code()) + ")");
  // Readers show the description as HTML.
  info.write(fmt::format(
      "StarDict's dict ifo file\nversion=3.0.0\nbookname={}\n{}description={}\nsametypesequence=m\n",
      printable(name), sizes, replace_all(description_of(origin, status), "<", "&lt;")));
  info.sync();
  // Without its .ifo no reader sees the dictionary, so none sees old and new files together.
  if (info.makes_file()) std::filesystem::remove(std::filesystem::weakly_canonical(path));
  writer.finish();
  info.finish();
  return writer.count();
}

}  // namespace wikicrawl
