#include "cli/ngram_output.h"

#include "base/error.h"
#include "base/log.h"
#include "cli/word_output.h"
#include "words/ngrams.h"
#include "words/word_filters.h"

namespace wikicrawl::cli {
namespace {

constexpr std::uint64_t kMostWords = 10;

}  // namespace

std::vector<Option> ngram_flags() {
  std::vector<Option> flags{{"n", "N", "How many words an n-gram has, up to 10 (default: 2)"},
                            {"min-count", "N", "Only n-grams that occur this often"},
                            {"min-pages", "N", "Only n-grams that are on this many pages"},
                            {"top", "N", "Only the N commonest n-grams"},
                            {"sort", "ORDER", "count (default), alpha or bytes"}};
  const Strings shared{"lang",   "apostrophe", "case",          "min-length", "max-length", "letters-only",
                       "script", "match",      "exclude-words", "outside",    "site"};
  std::ranges::copy_if(word_flags(), std::back_inserter(flags),
                       [&](const Option& flag) { return has(shared, flag.name); });
  return flags;
}

Export ngram_export(const Arguments& arguments) {
  const std::uint64_t size = arguments.count("n").value_or(2);
  if (size == 0 || size > kMostWords)
    fail_option("n", fmt::format("{} is out of range", size), fmt::format("Give 1 to {}.", kMostWords));
  WordOptions options = read_list_options(arguments);
  if (!arguments.has("sort")) options.sort = WordOptions::Sort::Count;
  make_word_filters(options);
  return to_file([=](const CorpusReader& corpus, Output& output) {
    const NgramList list = make_ngram_list(*corpus.snapshot, options, size);
    list.ngrams.for_each(
        [&](const ListedWord& ngram) { output.write_line(fmt::format("{}\t{}", ngram.word, ngram.count)); });
    for (const std::string& warning : list.warnings) log::write(log::Level::Warning, warning);
    return list.ngrams.size();
  });
}

}  // namespace wikicrawl::cli
