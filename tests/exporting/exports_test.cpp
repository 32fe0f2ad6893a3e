#include "base/files.h"
#include "support/check.h"
#include "support/small_corpus.h"

namespace wikicrawl::testing {
namespace {

class Exports : public ::testing::Test, protected SmallCorpus {};

TEST_F(Exports, PagesInEachFormat) {
  using Format = PageOptions::Format;
  EXPECT_EQ(written(PageOptions{.format = Format::Text, .lang = "fr"}), "four\nFrench\nNoun\nAn oven.\n\n");
  EXPECT_CONTAINS(written(PageOptions{.format = Format::Markdown, .lang = "fr"}),
                  "## French\n\n### Noun\n\n1. An oven.");
  EXPECT_CONTAINS(written(PageOptions{.format = Format::Sentences, .parts = {"all"}}),
                  "\nA vase.\nIt is old.\n");
  const std::string page = to_json(*corpus.pages({.lang = "fr"}).begin());
  EXPECT_CONTAINS(written(PageOptions{.lang = "fr"}), page.substr(0, page.size() - 1) + ",\"id\":");
}

TEST_F(Exports, EntriesAndForms) {
  EXPECT_EQ(written(EntryOptions{.lang = "fr"}), to_json(corpus.lookup("four").entries.at(0)) + "\n");
  EXPECT_CONTAINS(written(EntryOptions{.format = EntryOptions::Format::Kaikki}),
                  R"("forms":[{"form":"urns","tags":["plural"]}])");
  EXPECT_CONTAINS(written(FormOptions{.lang = "en"}), "kiln\tkilns\tplural\n");
  EXPECT_CONTAINS(written(EntryOptions{.format = EntryOptions::Format::Stardict}, "all.ifo"),
                  "\nwordcount=5\n");
}

TEST_F(Exports, NgramsAndTheGraph) {
  EXPECT_EQ(written(NgramOptions{.words = {.min_count = 2}}), "An oven\t2\nIt is\t2\n");
  EXPECT_EQ(written(GraphOptions{}),
            "https://wiki.test/wiki/kiln\thttps://wiki.test/wiki/urn\tinternal\t1\n");
}

TEST_F(Exports, ADatasetsCardTellsTheVerdict) {
  EXPECT_EQ(corpus.write({DatasetOptions{}, folder.path("dataset")}).count, 5);
  EXPECT_CONTAINS(read_file(folder.path("dataset/README.md")), "The corpus is complete.");
}

TEST_F(Exports, AWarcImportsToTheSameEntries) {
  EXPECT_EQ(corpus.write({WarcOptions{}, folder.path("all.warc.gz")}).count, 5);
  import_files({.store = folder.path("copy"), .files = {folder.path("all.warc.gz")}, .whole_wiki = true});
  Corpus(folder.path("copy")).write({EntryOptions{}, folder.path("copied")});
  EXPECT_EQ(read_file(folder.path("copied")), written(EntryOptions{}));
}

TEST(OutputOptions, AreCheckedWithoutAStore) {
  EXPECT_CONTAINS(error_of([] { validate({SqliteOptions{}}); }), "binary file");
  EXPECT_CONTAINS(error_of([] { validate({NgramOptions{.n = 0}}); }), "--n 0 is out of range");
  EXPECT_CONTAINS(error_of([] { validate({TranslationOptions{.lang = "en"}}); }), "--to");
  EXPECT_CONTAINS(error_of([] { validate({EntryOptions{EntryOptions::Format::Stardict}, "a.txt"}); }),
                  ".ifo");
}

}  // namespace

}  // namespace wikicrawl::testing
