#include "options/word_options.h"

#include "options/shared_options.h"

namespace wikicrawl {
namespace {

Option<WordOptions> case_option() {
  const Strings choices{"keep", "lower", "true"};
  return {
      {.name = "case",
       .value_name = "C",
       .help = "keep (default), lower, or true: a sentence's first word counts as it is written elsewhere",
       .choices = choices},
      [=](WordOptions& options, const Strings& values) {
        const std::size_t choice = parse_choice("case", values.back(), choices);
        options.lower_case = choice == 1;
        options.true_case = choice == 2;
      },
      [](const WordOptions& options) {
        return Json(options.lower_case ? "lower" : options.true_case ? "true" : "keep");
      }};
}

OptionTable<WordOptions> options_on_words() {
  return {
      option("from", &WordOptions::from, "SOURCE",
             "headwords, titles or text (default: headwords for a dictionary, else text)"),
      option("lang", &WordOptions::lang, "L", "A language's code or name: en, English, français"),
      option("pos", &WordOptions::pos, "P",
             "Only this part of speech: noun, verb, adjective, adverb, proper-noun...")
          .with_commas(),
      option("lemmas", &WordOptions::lemmas, "No inflected forms"),
      option("forms", &WordOptions::forms, "Add the inflected forms that entries list"),
      option("exclude-label", &WordOptions::exclude_labels, "X",
             "Drop words that are so labelled: vulgar, obsolete, misspelling...")
          .with_commas(),
      option("label", &WordOptions::labels, "X",
             "Only the words that --exclude-label X would drop, for review")
          .with_commas(),
      option("no-offensive", &WordOptions::no_offensive,
             "Drop words that are mainly slurs, vulgar or offensive, and their forms"),
      option("label-rule", &WordOptions::label_rule, "RULE",
             "Which senses must have a label: every (default), main (that of --no-offensive) or any"),
      option("variety", &WordOptions::variety, "V",
             "Drop words that are marked as another region's only: US, UK, Canada, Brazil..."),
      option("apostrophe", &WordOptions::apostrophe, "A", "{}"),
      case_option(),
      option("min-count", &WordOptions::min_count, "N", "Only words that occur this often"),
      option("min-pages", &WordOptions::min_pages, "N", "Only words that are on this many pages"),
      option("top", &WordOptions::top, "N", "Only the N commonest words"),
      option("by-lemma", &WordOptions::by_lemma,
             "Let --top and the least counts choose lemmas, and add all forms of those"),
      option("min-length", &WordOptions::min_length, "N",
             "Only words of at least N characters (grapheme clusters)"),
      option("max-length", &WordOptions::max_length, "N", "Only words of at most N characters"),
      option("letters-only", &WordOptions::letters_only, "No digits, spaces, hyphens or apostrophes"),
      option("single-words", &WordOptions::single_words, "No phrases"),
      option("script", &WordOptions::scripts, "S", "Only words in this script: Latn, Cyrl, Jpan...")
          .with_commas(),
      option("match", &WordOptions::match, "RE", "Only words in which this regular expression is found"),
      path_option("exclude-words", &WordOptions::exclude_words, "FILE", "Drop the words of this list"),
      option("exclude-forms", &WordOptions::exclude_forms, "Drop the inflected forms of those words too"),
      path_option("add-words", &WordOptions::add_words, "FILE", "Add the words of this list"),
      path_option("counts-from", &WordOptions::counts_from, "STORE",
                  "Take the word counts from another store's text"),
      option("bigrams", &WordOptions::bigrams, "N",
             "With the format aosp: each word's N commonest followers"),
  };
}

}  // namespace

const OptionTable<WordOptions>& word_options() {
  static const OptionTable<WordOptions> table = [] {
    OptionTable<WordOptions> all = options_on_words();
    append(all, text_choice_options<WordOptions>());
    append(all, OptionTable<WordOptions>{
                    option("unique", &WordOptions::unique, "Count a repeated sentence once"),
                    abbreviations_option<WordOptions>(),
                    outside_option<WordOptions>(),
                    site_option<WordOptions>(),
                    category_option<WordOptions>(),
                    option("sort", &WordOptions::sort, "ORDER", "{}. alpha is the language's own order"),
                    option("format", &WordOptions::format, "F", "{}"),
                    option("header", &WordOptions::header, "Start a table with the names of its columns"),
                    option("zipf", &WordOptions::zipf,
                           "Add the Zipf value: 3 is once in a million words, and 6 once in a thousand"),
                });
    return all;
  }();
  return table;
}

}  // namespace wikicrawl
