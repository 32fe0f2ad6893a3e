// Uses all of the release's public API, as another project would. Never adapt it to a later header.
// test_release_library.py serves the site, and writes the files that it names.
#include <wikicrawl/corpus.h>
#include <wikicrawl/crawl.h>
#include <wikicrawl/error.h>
#include <wikicrawl/extract.h>
#include <wikicrawl/page.h>

#include <iostream>
#include <type_traits>
#include <utility>

#define RELEASE_EXPECT(...) ::library_user::expect((__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace library_user {

using wikicrawl::Corpus;
using wikicrawl::CorpusStatus;
using wikicrawl::CrawlOptions;
using wikicrawl::CrawlProgress;
using wikicrawl::CrawlResult;
using wikicrawl::Entry;
using wikicrawl::Error;
using wikicrawl::Extraction;
using wikicrawl::LabelledForm;
using wikicrawl::LinkScope;
using wikicrawl::Page;
using wikicrawl::Sense;
using wikicrawl::Word;
using wikicrawl::WordOptions;
using Texts = std::vector<std::string>;
using From = WordOptions::From;
using Sort = WordOptions::Sort;
using Apostrophe = WordOptions::Apostrophe;
using End = CrawlResult::End;

template <typename Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> values) {
  int next = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != next++) return false;
  }
  return sizeof(Enum) == 1;
}

static_assert(count_from_zero({From::Default, From::Headwords, From::Titles, From::Text}));
static_assert(count_from_zero({Sort::Alpha, Sort::Count, Sort::Bytes}));
static_assert(count_from_zero({Apostrophe::Keep, Apostrophe::Straight, Apostrophe::Curly}));
static_assert(count_from_zero({LinkScope::Internal, LinkScope::Fringe, LinkScope::Follow}));
static_assert(count_from_zero({End::Complete, End::Paused, End::Stopped, End::Blocked}));
static_assert(count_from_zero({Error::Kind::Failure, Error::Kind::Usage}));
static_assert(wikicrawl::kNoDepthLimit == 0xFFFFFFFF && wikicrawl::kNever > 1e308);
static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_nothrow_move_constructible_v<Corpus>);

int failed_checks = 0;

void expect(bool holds, const char* what, int line) {
  if (holds) return;
  std::cerr << "line " << line << ": " << what << '\n';
  ++failed_checks;
}

template <typename Call>
std::optional<Error::Kind> error_of(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.kind();
  }
  return std::nullopt;
}

// By position, so that a field that is moved or put in between shows.
void initialise_results() {
  const Page page{"u", "t", "d", "l", 1, 2, 3, "s", {"c"}, "x", "o", "cc"};
  RELEASE_EXPECT(page.url == "u" && page.title == "t" && page.description == "d" && page.lang == "l");
  RELEASE_EXPECT(page.namespace_id == 1 && page.revision == 2 && page.fetched_at == 3 && page.source == "s");
  RELEASE_EXPECT(page.categories == Texts{"c"} && page.text == "x" && page.duplicate_of == "o");
  RELEASE_EXPECT(page.licence == "cc");
  const Sense sense{"g", {"l"}, {"f"}, true};
  RELEASE_EXPECT(sense.gloss == "g" && sense.labels[0] == "l" && sense.form_of[0] == "f" && sense.inflected);
  const LabelledForm form{"f", {"l"}};
  RELEASE_EXPECT(form.form == "f" && form.labels[0] == "l");
  const Entry entry{"w", "l", "c", "p", false, {"o"}, {sense}, {"i"}, {"f"}, "u", {form}};
  RELEASE_EXPECT(entry.word == "w" && entry.lang == "l" && entry.lang_code == "c" && entry.pos == "p");
  RELEASE_EXPECT(!entry.lemma && entry.form_of[0] == "o" && entry.senses.size() == 1 && entry.ipa[0] == "i");
  RELEASE_EXPECT(entry.forms[0] == "f" && entry.url == "u" && entry.labelled_forms.size() == 1);
  const Extraction all{page, {"l"}, {entry}};
  RELEASE_EXPECT(all.page.url == "u" && all.links[0] == "l" && all.entries.size() == 1);
  const Word word{"w", 1, 2};
  RELEASE_EXPECT(word.word == "w" && word.count == 1 && word.pages == 2);
  const CorpusStatus status{"s", "c", 1, 2, 3};
  RELEASE_EXPECT(status.state == "s" && status.coverage == "c");
  RELEASE_EXPECT(status.pages == 1 && status.queued == 2 && status.failed == 3);
  const CrawlProgress progress{1, 2, 3, 4.5, 5.5, "w"};
  RELEASE_EXPECT(progress.pages == 1 && progress.queued == 2 && progress.failed == 3);
  RELEASE_EXPECT(progress.requests_per_second == 4.5 && progress.seconds_left == 5.5 &&
                 progress.waiting == "w");
  const CrawlResult result{End::Paused, "r", progress};
  RELEASE_EXPECT(result.end == End::Paused && result.reason == "r" && result.totals.pages == 1);
  const Error error("e", Error::Kind::Usage);
  RELEASE_EXPECT(error.what() == std::string("e") && error.kind() == Error::Kind::Usage);
  RELEASE_EXPECT(Error("e").kind() == Error::Kind::Failure);
}

void initialise_word_options() {
  // clang-format off
  const WordOptions o{From::Text, "l", Sort::Bytes, {"p"}, true, false, {"x"}, "v", Apostrophe::Curly, true, 1, 2,
                      3, 4, 5, true, false, {"s"}, "m", {"e"}, {"a"}, "c", true, {"h"}};
  // clang-format on
  RELEASE_EXPECT(o.from == From::Text && o.lang == "l" && o.sort == Sort::Bytes && o.pos[0] == "p");
  RELEASE_EXPECT(o.lemmas && !o.forms && o.exclude_labels[0] == "x" && o.variety == "v");
  RELEASE_EXPECT(o.apostrophe == Apostrophe::Curly && o.lower_case && o.min_count == 1 && o.min_pages == 2);
  RELEASE_EXPECT(o.top == 3U && o.min_length == 4 && o.max_length == 5U && o.letters_only && !o.single_words);
  RELEASE_EXPECT(o.scripts[0] == "s" && o.match == "m" && o.exclude_words[0] == "e" && o.add_words[0] == "a");
  RELEASE_EXPECT(o.counts_from == "c" && o.outside && o.sites[0] == "h");
}

void initialise_crawl_options() {
  const std::atomic<bool> stop = false;
  // clang-format off
  const CrawlOptions o{"s", {"u"}, "c", "a", "f", 1.5, 2.5, 3, 4.5, 5, 6.5, 7, Texts{"i"}, Texts{"e"}, Texts{"p"},
                       std::vector{8}, "l", 9, 10.5, &stop, [](const CrawlProgress&) {}, Texts{"k"}, true, "t",
                       true, 11.5, false, LinkScope::Follow, 12, "w", 13.5};
  // clang-format on
  RELEASE_EXPECT(o.store == "s" && o.urls[0] == "u" && o.contact == "c" && o.agent == "a" &&
                 o.ca_file == "f");
  RELEASE_EXPECT(o.min_interval == 1.5 && o.max_interval == 2.5 && o.concurrency == 3U && o.timeout == 4.5);
  RELEASE_EXPECT(o.max_attempts == 5U && o.give_up_after == 6.5 && o.max_depth == 7U);
  RELEASE_EXPECT(o.include == Texts{"i"} && o.exclude == Texts{"e"} && o.prefer == Texts{"p"});
  RELEASE_EXPECT(o.namespaces == std::vector{8} && o.only_lang == "l" && o.max_pages == 9U &&
                 o.max_time == 10.5);
  RELEASE_EXPECT(o.stop == &stop && o.on_progress && o.categories == Texts{"k"} && o.allow_api == true);
  RELEASE_EXPECT(o.titles == "t" && o.refresh && o.max_age == 11.5 && !o.upgrade);
  RELEASE_EXPECT(o.scope == LinkScope::Follow && o.external_depth == 12U && o.sites == "w" &&
                 o.lease == 13.5);
  const CrawlOptions usual;
  RELEASE_EXPECT(usual.store == "wikicrawl.store" && usual.lease == 120 && !usual.refresh && Entry().lemma);
}

void crawl_in_steps(const std::string& site) {
  std::atomic<bool> stop = true;
  int reports = 0;
  CrawlOptions options{
      .store = "store",
      .urls = {site + "/wiki/start"},
      .contact = "user@wiki.test",
      .agent = "librarian",
      .min_interval = 0,
      .max_interval = 0.15,
      .concurrency = 1,
      .timeout = 20,
      .max_attempts = 1,
      .give_up_after = wikicrawl::kNever,
      .max_depth = wikicrawl::kNoDepthLimit,
      .include = Texts{"/wiki/"},
      .exclude = Texts{"unwanted"},
      .prefer = Texts{"kiln$"},
      .namespaces = std::vector{0},
      .stop = &stop,
      .on_progress = [&](const CrawlProgress& now) { reports += now.pages <= 7 ? 1 : -1000; },
      .allow_api = false,
      .scope = LinkScope::Fringe};
  RELEASE_EXPECT(wikicrawl::crawl(options).end == End::Stopped);
  stop = false;
  options.max_pages = 2;
  CrawlResult result = wikicrawl::crawl(options);
  RELEASE_EXPECT(result.end == End::Paused && result.totals.pages == 2 && result.totals.queued == 5);
  const CorpusStatus paused = Corpus("store").status();
  RELEASE_EXPECT(paused.state == "paused" && paused.coverage == "partial" && paused.queued == 5);

  // Slow enough for a report of progress.
  result = wikicrawl::crawl(
      {.store = "store", .min_interval = 0.1, .on_progress = options.on_progress, .titles = "titles.txt"});
  RELEASE_EXPECT(result.end == End::Complete && result.totals.pages == 7 && result.totals.failed == 1);
  RELEASE_EXPECT(reports > 0);
  result = wikicrawl::crawl({.store = "store", .min_interval = 0, .refresh = true, .upgrade = true});
  RELEASE_EXPECT(result.end == End::Complete && result.totals.pages == 7);

  result = wikicrawl::crawl({.store = "shut", .min_interval = 0, .sites = "sites.txt"});
  RELEASE_EXPECT(result.end == End::Blocked && !result.reason.empty());
  RELEASE_EXPECT(error_of([] { wikicrawl::crawl({.store = "none", .urls = {"ftp://x"}}); }) ==
                 Error::Kind::Usage);
}

void read_records(const Corpus& corpus, const std::string& site) {
  const CorpusStatus status = corpus.status();
  RELEASE_EXPECT(status.state == "complete" && status.coverage == "links-only");
  RELEASE_EXPECT(status.pages == 7 && status.queued == 0 && status.failed == 1);

  std::vector<Page> pages;
  corpus.for_each_page([&](const Page& page) { pages.push_back(page); });
  const Page& kiln = pages.at(2);
  RELEASE_EXPECT(pages.size() == 7 && kiln.url == site + "/wiki/kiln" && kiln.title == "kiln");
  RELEASE_EXPECT(kiln.description == "An oven for clay." && kiln.lang == "en" && kiln.namespace_id == 0);
  RELEASE_EXPECT(kiln.revision == 41 && kiln.fetched_at > 1'600'000'000 && kiln.source == "crawl");
  RELEASE_EXPECT(kiln.categories == Texts{"Ovens"} && kiln.text.starts_with("English\n") &&
                 !kiln.duplicate_of);
  RELEASE_EXPECT(kiln.licence == "https://licence.test/" && pages.at(6).duplicate_of == pages.at(5).url);

  std::vector<Entry> entries;
  corpus.for_each_entry([&](const Entry& entry) { entries.push_back(entry); });
  const Entry& noun = entries.at(2);
  RELEASE_EXPECT(noun.word == "kiln" && noun.lang == "English" && noun.lang_code == "en" &&
                 noun.pos == "noun");
  RELEASE_EXPECT(noun.lemma && noun.ipa == Texts{"/kɪln/"} && noun.forms == Texts{"kilns", "kilnen"});
  RELEASE_EXPECT(noun.url == kiln.url && noun.senses.at(1).labels == Texts{"slang", "US"});
  const LabelledForm& form = noun.labelled_forms.at(0);
  RELEASE_EXPECT(form.form == "kilnen" && form.labels == Texts{"archaic"});
  const Entry& plural = entries.at(4);
  const Sense& sense = plural.senses.at(0);
  RELEASE_EXPECT(!plural.lemma && plural.form_of == Texts{"kiln"});
  RELEASE_EXPECT(sense.gloss == "plural of kiln" && sense.form_of == Texts{"kiln"} && sense.inflected);
}

void list_words(const Corpus& corpus, const std::string& site) {
  const auto list = [&](const WordOptions& options) {
    std::string all;
    for (const Word& word : corpus.words(options)) all += (all.empty() ? "" : ",") + word.word;
    return all;
  };
  RELEASE_EXPECT(corpus.words().size() == 7);
  RELEASE_EXPECT(list({.from = From::Headwords}) == "it's,kiln,kilns,start,twin,twin two,Zinc");
  RELEASE_EXPECT(list({.from = From::Titles, .sort = Sort::Bytes, .match = "c$|s$"}) == "Zinc,it's,kilns");
  RELEASE_EXPECT(list({.from = From::Text, .lang = "fr"}) == "étuve,une");
  RELEASE_EXPECT(list({.sort = Sort::Count, .top = 1}) == "kiln");
  RELEASE_EXPECT(list({.pos = {"verb"}}) == "kiln");
  RELEASE_EXPECT(list({.lemmas = true, .match = "^k"}) == "kiln");
  RELEASE_EXPECT(list({.forms = true, .match = "^k"}) == "kiln,kilnen,kilns");
  RELEASE_EXPECT(list({.forms = true, .exclude_labels = {"archaic"}, .match = "^k"}) == "kiln,kilns");
  RELEASE_EXPECT(list({.variety = "UK", .match = "^[sZ]"}) == "start");
  RELEASE_EXPECT(list({.apostrophe = Apostrophe::Curly, .match = "^i"}) == "it’s");
  RELEASE_EXPECT(list({.apostrophe = Apostrophe::Straight, .match = "^i"}) == "it's");
  RELEASE_EXPECT(list({.lower_case = true, .match = "c$"}) == "zinc");
  RELEASE_EXPECT(list({.min_count = 2}) == "kiln" && list({.min_pages = 2}).empty());
  RELEASE_EXPECT(list({.min_length = 5, .max_length = 5}) == "kilns,start");
  RELEASE_EXPECT(list({.letters_only = true, .match = "^[it]"}) == "twin");
  RELEASE_EXPECT(list({.single_words = true, .match = "^[it]"}) == "it's,twin");
  RELEASE_EXPECT(list({.scripts = {"Cyrl"}, .add_words = {"titles.txt"}}) == "Zinc");
  RELEASE_EXPECT(list({.match = "^[sZ]", .exclude_words = {"titles.txt"}}) == "start");
  RELEASE_EXPECT(corpus.words({.match = "^kiln$", .counts_from = "store"}).at(0).pages == 2);
  RELEASE_EXPECT(corpus.words({.outside = true, .sites = {site}}).size() == 7);
  RELEASE_EXPECT(error_of([&] { list({.sites = {"wiki.test"}}); }) == Error::Kind::Usage);
  const Word word = corpus.words({.match = "^kiln$"}).at(0);
  RELEASE_EXPECT(word.word == "kiln" && word.count == 2 && word.pages == 1);
}

void extract_a_page() {
  const Extraction found = wikicrawl::extract(
      "<html lang=en><title>urn</title><div id=mw-content-text><h2>English</h2><h3>Noun</h3>"
      "<ol><li>A <a href=/wiki/vase>vase</a>.</ol></div>",
      "http://wiki.test/wiki/urn");
  RELEASE_EXPECT(found.page.source == "file" && !found.page.fetched_at);
  RELEASE_EXPECT(found.links == Texts{"http://wiki.test/wiki/vase"});
  RELEASE_EXPECT(found.entries.at(0).senses.at(0).gloss == "A vase.");
  RELEASE_EXPECT(error_of([] { wikicrawl::extract("", "ftp://x"); }) == Error::Kind::Usage);
}

void use_everything(const std::string& site) {
  initialise_results();
  initialise_word_options();
  initialise_crawl_options();
  extract_a_page();
  crawl_in_steps(site);
  Corpus opened("store");
  Corpus moved(std::move(opened));
  Corpus corpus("shut");
  corpus = std::move(moved);
  read_records(corpus, site);
  list_words(corpus, site);
  RELEASE_EXPECT(error_of([] { const Corpus missing("none"); }) == Error::Kind::Failure);
}

}  // namespace library_user

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  library_user::use_everything(argv[1]);
  return library_user::failed_checks == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
