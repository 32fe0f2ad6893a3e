#include <sys/stat.h>

#include <filesystem>
#include <ranges>

#include "base/files.h"
#include "support/check.h"
#include "support/small_corpus.h"

namespace wikicrawl::testing {
namespace {

static_assert(std::ranges::input_range<Range<Page>>);

class Library : public ::testing::Test, protected SmallCorpus {
 protected:
  template <typename Action>
  static std::optional<Error::Kind> kind_of(const Action& action) try {
    action();
    return std::nullopt;
  } catch (const Error& error) {
    return error.kind();
  }

  Strings warnings;
  Observer observer{.warning = [this](const std::string& message) { warnings.push_back(message); }};
};

TEST_F(Library, AnImportReportsItsVerdict) {
  EXPECT_TRUE(imported.pages == 5 && !imported.stopped && imported.warnings.empty());
  EXPECT_TRUE(imported.status.complete && corpus.status().complete);

  const std::string other = folder.path("other");
  const ImportResult unrendered = import_files(
      {.store = other, .files = {folder.path("dump.xml")}, .whole_wiki = true, .no_render = true}, observer);
  EXPECT_FALSE(unrendered.status.complete);
  EXPECT_EQ(unrendered.warnings, warnings);
  EXPECT_CONTAINS(warnings.at(0), "the corpus is incomplete");
  EXPECT_TRUE(render({other}).status.complete);
}

TEST_F(Library, AnObserverFollowsAndStopsACall) {
  const ImportOptions options{
      .store = folder.path("other"), .files = {folder.path("dump.xml")}, .whole_wiki = true};
  std::atomic<bool> has_begun = false;
  observer.progress = [&](const Progress& progress) {
    has_begun = progress.stage == Progress::Stage::Importing;
  };
  observer.should_stop = [&] { return has_begun.load(); };
  const ImportResult stopped = import_files(options, observer);
  EXPECT_TRUE(stopped.stopped && !stopped.status.complete);
  EXPECT_TRUE(import_files(options).status.complete);
}

TEST_F(Library, AStopAfterTheLastPageLeavesTheOldFile) {
  std::atomic<bool> has_read = false;  // So few pages are reported once.
  observer.progress = [&](const Progress& /*progress*/) { has_read = true; };
  observer.should_stop = [&] { return has_read.load(); };
  const std::string path = folder.path("old");
  for (const OutputKind& kind : {OutputKind(WordOptions{}), OutputKind(PageOptions{})}) {
    has_read = false;
    write_file(path, "good");
    EXPECT_EQ(kind_of([&] { Corpus(store, observer).write({kind, path}); }), Error::Kind::Stopped);
    EXPECT_EQ(read_file(path), "good");
  }
}

TEST_F(Library, EveryReaderWarnsOfAnIncompleteCorpus) {
  import_files({.store = folder.path("part"), .files = {folder.path("dump.xml")}}, observer);
  const Corpus part(folder.path("part"), observer);
  warnings.clear();
  static_cast<void>(part.pages());
  static_cast<void>(part.entries());
  static_cast<void>(part.words());
  static_cast<void>(part.lookup("urn"));
  part.write({PageOptions{}, folder.path("pages")});
  EXPECT_EQ(warnings, Strings(5, "the corpus is " + part.status().verdict));
}

TEST_F(Library, ARangeOutlivesItsCorpusAndAllowsOtherCalls) {
  Strings titles;
  for (const Page& page : Corpus(store).pages({.lang = "en"})) titles.push_back(page.title);
  EXPECT_EQ(titles, (Strings{"Zinc", "frak", "kiln", "urn"}));
  Strings lemmas;
  for (const Entry& entry : corpus.entries({.lang = "en"}))
    lemmas.push_back(corpus.lookup(entry.forms.at(0)).lemmas.at(0).word);
  EXPECT_EQ(lemmas, titles);
}

TEST_F(Library, QueriesBuildTheirIndexes) {
  EXPECT_GT(corpus.unindexed(Index::Text), 0);
  EXPECT_EQ(corpus.search("vases").hits.at(0).title, "urn");
  EXPECT_EQ(corpus.unindexed(Index::Text), 0);
  EXPECT_EQ(corpus.backlinks("urn").pages.at(0).title, "kiln");
  EXPECT_EQ(corpus.page("kiln").links.at(0).title, "urn");
  EXPECT_EQ(corpus.graph({"urn"}).links.size(), 1);
}

TEST_F(Library, ErrorsHaveKinds) {
  using Kind = Error::Kind;
  EXPECT_EQ(kind_of([&] { return corpus.page("nothing"); }), Kind::NotFound);
  EXPECT_EQ(kind_of([&] { return corpus.words({.match = "("}); }), Kind::Usage);
  const std::string cut = folder.write("cut.xml", dump().substr(0, dump().size() - 40));
  EXPECT_EQ(kind_of([&] { import_files({.store = folder.path("cut"), .files = {cut}}, observer); }),
            Kind::BadInput);
  EXPECT_FALSE(Corpus(folder.path("cut")).status().complete);
}

TEST_F(Library, AnOutputIsAsPrivateAsItsStoreAndTheUmaskStays) {
  const mode_t own = umask(022);
  std::filesystem::permissions(store, std::filesystem::perms::owner_all);
  corpus.write({WordOptions{}, folder.path("list.txt")});
  EXPECT_EQ(umask(own), 022);
  EXPECT_EQ(std::filesystem::status(folder.path("list.txt")).permissions(), std::filesystem::perms{0600});
}

TEST_F(Library, ABuildsOptionsComeFromItsFile) {
  const std::string top =
      "store = 'store'\nkeep = 3\n[crawl]\nmin-edit-age = '2h'\n[[output]]\nfile = 'a.txt'\n";
  const BuildOptions options = read_build_options(folder.write("a.toml", top + "no-offensive = true"));
  EXPECT_TRUE(options.store == store && options.builds == folder.path("builds"));
  EXPECT_TRUE(options.keep == 3 && options.min_edit_age == 7200);
  EXPECT_TRUE(std::get<WordOptions>(options.outputs.at(0).kind).no_offensive);
  EXPECT_CONTAINS(error_of([&] { read_build_options(folder.write("a.toml", top + "sort = 'cuont'")); }),
                  "a.toml:7: sort 'cuont' is none of alpha, count, bytes. Did you mean count?");
  EXPECT_CONTAINS(error_of([&] { read_build_options(folder.write("a.toml", top + "no-ofensive = true")); }),
                  "a.toml:7: unknown key");
  // It is refused before any request.
  EXPECT_CONTAINS(error_of([&] { build(read_build_options(folder.write("a.toml", top + "match = '('"))); }),
                  "a.toml:7: match '('");
}

}  // namespace

}  // namespace wikicrawl::testing
