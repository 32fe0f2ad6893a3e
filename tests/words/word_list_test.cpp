#include "base/files.h"
#include "support/check.h"
#include "support/small_corpus.h"

namespace wikicrawl::testing {
namespace {

class WordLists : public ::testing::Test, protected SmallCorpus {};

TEST_F(WordLists, FiltersOnEntries) {
  EXPECT_EQ(words({}), "four frak kiln urn Zinc");
  EXPECT_EQ(words({.lang = "French"}), "four");
  EXPECT_EQ(words({.lang = "en", .exclude_labels = {"obsolete"}}), "frak kiln urn");
  EXPECT_EQ(words({.lang = "en", .labels = {"obsolete"}}), "Zinc");
  EXPECT_EQ(words({.lang = "en", .forms = true, .no_offensive = true}), "kiln kilns urn urns Zinc Zincs");
}

TEST_F(WordLists, FiltersOnSpellingAndCounts) {
  EXPECT_EQ(words({.sort = WordOptions::Sort::Bytes, .min_length = 4}), "Zinc four frak kiln");
  EXPECT_EQ(words({.lower_case = true, .match = "n[c]?$"}), "kiln urn zinc");
  EXPECT_EQ(words({.from = WordOptions::From::Text, .min_pages = 2, .match = "^o"}), "oven");
}

TEST_F(WordLists, TheUsersOwnWords) {
  WordOptions options{.lang = "en",
                      .forms = true,
                      .exclude_words = {folder.write("no.txt", "frak\nZinc\nurn")},
                      .add_words = {folder.write("yes.txt", "ash")}};
  EXPECT_EQ(words(options), "ash fraks kiln kilns urns Zincs");
  options.exclude_forms = true;
  EXPECT_EQ(words(options), "ash kiln kilns");
}

TEST_F(WordLists, WhyNamesTheFilter) {
  const Verdict verdict = corpus.why("frak", {.no_offensive = true});
  EXPECT_FALSE(verdict.is_listed);
  EXPECT_EQ(verdict.removed_by, "--no-offensive");
  EXPECT_EQ(corpus.why("kilns").needs, "--forms");
  EXPECT_TRUE(corpus.why("kiln").is_listed);
}

TEST_F(WordLists, FormatsAndTheManifest) {
  EXPECT_EQ(written(WordOptions{.lang = "fr", .format = WordOptions::Format::Tsv}), "four\t1\t1\n");
  EXPECT_CONTAINS(replace_all(read_file(folder.path("output.manifest.json")), " ", ""),
                  "\"options\":{\n\"lang\":\"fr\",\n\"format\":\"tsv\",\n\"from\":\"headwords\"\n}");
  EXPECT_CONTAINS(
      written(WordOptions{.lang = "en", .forms = true, .format = WordOptions::Format::Hunspell}, "en.dic"),
      "kiln/");
  EXPECT_CONTAINS(read_file(folder.path("en.aff")), "SFX");
}

TEST_F(WordLists, AWrongOptionIsNamed) {
  EXPECT_CONTAINS(error_of([&] { return words({.min_length = 5, .max_length = 4}); }),
                  "--min-length 5 is over");
  EXPECT_CONTAINS(error_of([&] { return words({.bigrams = 3}); }), "--bigrams needs");
  EXPECT_CONTAINS(error_of([&] { return words({.from = WordOptions::From::Text, .lemmas = true}); }),
                  "--lemmas needs");
}

}  // namespace

}  // namespace wikicrawl::testing
