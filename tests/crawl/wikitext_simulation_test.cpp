// Random nights of a wiki with templates, against the promise that a store which is kept up to date equals a
// fresh one. WIKICRAWL_SEEDS=FIRST-LAST picks other seeds than the usual ones.
#include <gtest/gtest.h>

#include <random>

#include "base/files.h"
#include "importing/importer.h"
#include "rendering/reextract.h"
#include "repair/repair.h"
#include "store/check.h"
#include "support/seeds.h"
#include "support/template_wiki.h"

namespace wikicrawl::testing {
namespace {

constexpr int kQuietPages = 4;

struct Dump {
  std::string name;
  std::string xml;
  Strings truth;
  std::int64_t time = 0;
};

void import_dump(const Dump& dump, const std::string& location) {
  const TempFolder folder;
  const ImportJob options{
      {.store = location, .whole_wiki = true}, [] { return false; }, [](const ImportProgress&) {}};
  import_file(folder.write(dump.name, dump.xml), options);
  render_pages(*open_store(location, Access::Write), [] { return false; }, [](const ReextractProgress&) {});
}

class Nights {
 public:
  explicit Nights(std::int64_t seed) : has_data_(seed % 5 == 4), random_(static_cast<unsigned>(seed)) {
    world_.options.fetch = chance(50) ? Fetch::Wikitext : Fetch::Html;
    world_.options.max_degraded_percent = 100;  // Templates go missing on the wiki itself.
    world_.options.concurrency = 1 + below(3);
    world_.options.max_attempts = 1 + below(3);
    if (fetches_wikitext() && !starts_with_dump_ && chance(30)) world_.options.exclude = Strings{"a1"};
    wiki_.batch_size = 4 + below(30);
    wiki_.edit("Module:core", module_text());
    if (has_data_) {
      for (unsigned module = 0; module < 3; ++module) edit_data(module);
    }
    for (int i = 0; i < kQuietPages; ++i) wiki_.edit(fmt::format("quiet{}", i), fmt::format("Quiet {}.", i));
    for (int i = 0; i < 20; ++i) change();
    wiki_.run_jobs();
    world_.pass(3600);
    world_.override = [this](const Url& url) { return serve(url); };
  }

  /// Returns how many nights claimed a complete corpus.
  int run() {
    if (starts_with_dump_) import(take_dump());
    for (auto nights = 2 + below(3); nights > 0 && !::testing::Test::HasFailure(); --nights)
      have_a_bad_night();
    heal();
    if (fetches_wikitext() && !has_fetched_html_ && chance(25)) render_over_several_nights();
    if (::testing::Test::HasFailure()) {
      for (const Visit& visit : world_.visits) fmt::print("{:.0f} {}\n", visit.time, visit.target);
    }
    return claims_;
  }

 private:
  [[nodiscard]] bool fetches_wikitext() const { return world_.options.fetch == Fetch::Wikitext; }

  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  bool chance(unsigned percent) { return below(100) < percent; }
  void note(const std::string& event) { history_ += fmt::format("{:.0f} {}\n", world_.time(), event); }

  std::string module_text() {
    return fmt::format("return {{f = function() return 'lua{}' end}}", below(1000));
  }

  /// Edits one of three modules that give a value from data. Many of these edits leave that value as it is.
  void edit_data(unsigned module) {
    const std::array<std::pair<std::string, std::string>, 3> edits{
        {{"Module:core", "return {f = function() return 'lua' .. mw.loadData('Module:data').read end}"},
         {"Module:data", fmt::format("return {{read = {}, unread = {}}}",
                                     chance(50) ? "1" : "require('Module:part')", below(9))},
         {"Module:part", fmt::format("return {}", below(3))}}};
    const auto& [title, code] = edits.at(module);
    wiki_.edit(title, fmt::format("{}{}-- {}", code, chance(50) ? " " : "\n", below(1000)));
    note(fmt::format("edit {}: {}", title, wiki_.pages().at(title).text));
  }

  std::string title_in(unsigned kind) {
    constexpr std::array kPrefixes{"a", "a", "Template:t", "Template:t", "User:U"};
    return fmt::format("{}{}", kPrefixes.at(kind), below(kind == 4 ? 2 : 5));
  }

  std::string text_for(unsigned kind) {
    if (chance(15)) return "#REDIRECT [[" + title_in(kind) + "]]";
    std::string text = fmt::format("Text{}", below(1000));
    for (auto calls = below(3); calls > 0; --calls) {
      // Nothing tells a fetched page that another has come to exist.
      const bool asks = fetches_wikitext() && chance(20);
      const std::string other = title_in(below(5));
      text += asks                          ? " {{#ifexist:" + other + "|yes|no}}"
              : chance(has_data_ ? 50 : 10) ? " {{#invoke:core|f}}"
              : contains(other, ":")        ? " {{" + other + "}}"
                                            : " {{:" + other + "}}";
    }
    return text + " end";
  }

  void change() {
    const unsigned kind = below(5);
    const std::string title = title_in(kind);
    const std::string other = title_in(kind);
    const unsigned action = below(10);
    const bool exists = wiki_.pages().contains(title);
    if (has_data_ && action >= 7) return edit_data(below(3));
    if (action == 0) {
      wiki_.edit("Module:core", chance(20) ? "error()" : module_text());
      return note("edit Module:core");
    }
    if (action <= 2 && exists) {
      wiki_.remove(title);
      return note("delete " + title);
    }
    if (action <= 4 && wiki_.can_restore(title)) {
      wiki_.restore(title, chance(30));
      return note(fmt::format("restore {} r{}", title, wiki_.pages().at(title).revision));
    }
    if (action <= 5 && exists && !wiki_.pages().contains(other)) {
      wiki_.move(title, other, chance(60));
      return note(fmt::format("move {} to {}, redirect {}", title, other, wiki_.pages().contains(title)));
    }
    wiki_.edit(title, text_for(kind));
    note(fmt::format("edit {} r{}: {}", title, wiki_.pages().at(title).revision,
                     wiki_.pages().at(title).text));
  }

  Reply serve(const Url& url) {
    if (edits_in_run_ > 0 && chance(20)) {
      --edits_in_run_;
      is_wiki_ahead_ = true;
      change();
    }
    if (chance(fault_percent_ / 3)) outage_ends_ = world_.time() + below(1500);
    if (chance(fault_percent_ / 3)) api_outage_ends_ = world_.time() + below(1500);
    if (world_.time() < outage_ends_ || (url.path == "/w/api.php" && world_.time() < api_outage_ends_))
      return {503};
    Reply reply = wiki_.serve(url);
    if (reply.status == 200 && chance(fault_percent_)) reply.body.resize(reply.body.size() * 9 / 10);
    return reply;
  }

  Dump take_dump() {
    wiki_.edit("start",
               fmt::format("Welcome {}.", below(1000)));  // A dump without a date is as new as its last edit.
    const std::string day = replace_all(iso_time(world_.unix_time()).substr(0, 10), "-", "");
    dumps_.push_back({fmt::format("wiki-{}-pages-meta-current.xml", has_dated_dumps_ ? day : "latest"),
                      wiki_.dump(), truth(), world_.unix_time()});
    return dumps_.back();
  }

  void import(Dump dump) {
    const bool is_cut = std::exchange(has_store_, true) && chance(15);
    note(fmt::format("import {} of {}{}", dump.name, iso_time(dump.time), is_cut ? ", cut" : ""));
    if (is_cut) dump.xml.resize(dump.xml.size() * 2 / 3);
    try {
      import_dump(dump, world_.options.store);
    } catch (const BadInputFile&) {
      EXPECT_TRUE(is_cut);
    }
    // A cut dump may bring nothing new, and then the corpus is as complete as it was.
    if (is_cut && known_truth_ && TemplateWiki::corpus_of(*world_.read()) == *known_truth_ &&
        world_.status().is_complete())
      return;
    if (dump.time >= known_at_) std::tie(known_truth_, known_at_) = std::pair(dump.truth, dump.time);
    // A page that the wiki has rendered stays until a refresh, as it is better than its wikitext.
    if (!has_fetched_html_ && known_truth_) check_claim(*known_truth_);
  }

  void damage_and_repair() {
    const auto page = std::next(wiki_.pages().begin(), below(wiki_.pages().size()));
    const std::string path = world_.options.store + "/data.mdb";
    if (page->first.starts_with("quiet") || page->first == "start" ||
        !setting("WIKICRAWL_TEST_POSTGRES").empty())
      return;
    std::string spoilt = page->second.text;
    spoilt.back() = '?';
    write_file(path, replace_all(read_file(path), page->second.text, spoilt));
    note("damage " + page->first);
    rebuild_store(world_.options.store, "", [](const char*, std::uint64_t) {});
  }

  void refresh(int most_renderings = INT32_MAX) {
    has_fetched_html_ |= !fetches_wikitext();
    world_.options.refresh = std::exchange(has_store_, true);
    is_wiki_ahead_ = false;
    for (bool has_ended = false; !has_ended;) {
      try {
        world_.crawl_and_render(most_renderings);
        has_ended = true;
      } catch (const Crash&) {
        note("kill");
      }
    }
    const Status status = world_.status();
    note(fmt::format("refresh, wikitext {}: {} stale, {}", fetches_wikitext(), status.degraded.stale,
                     status.verdict()));
    known_truth_.reset();
    known_at_ = world_.unix_time();
    if (!is_wiki_ahead_ && check_claim(truth())) known_truth_ = truth();
  }

  [[nodiscard]] Strings truth() const {
    Strings lines = wiki_.truth();
    if (world_.options.exclude)
      std::erase_if(lines, [](const std::string& line) { return line.starts_with("a1 "); });
    return lines;
  }

  /// The first property. Returns whether the corpus claims to be complete.
  bool check_claim(const Strings& expected) {
    const Status status = world_.status();
    if (!status.is_complete() || status.degraded.unrendered + status.degraded.stale > 0 ||
        status.coverage != Coverage::Listed)
      return false;
    ++claims_;
    EXPECT_EQ(join(TemplateWiki::corpus_of(*world_.read()), "\n"), join(expected, "\n"))
        << "it claims to be complete after:\n"
        << history_;
    return true;
  }

  void have_a_bad_night() {
    world_.pass(chance(8) && world_.time() < 30 * 86400 ? 28 * 86400 : 86400);
    for (auto changes = below(8); changes > 0; --changes) change();
    if (has_store_ && chance(15)) damage_and_repair();
    if (!world_.options.exclude && chance(40)) take_dump();
    const bool loses_changes = chance(12);
    // A job that is older than the change list, or than the store, shows only in the monthly comparison.
    wiki_.run_jobs(loses_changes || !has_listed_ || chance(50) ? SIZE_MAX : below(3));
    if (loses_changes) {
      note("the change list is lost");
      wiki_.forget_changes();
    }
    world_.pass(900);
    if (!dumps_.empty() && chance(50)) import(dumps_[below(dumps_.size())]);
    if (has_store_ && chance(20)) return;

    fault_percent_ = chance(50) ? below(12) : 0;
    edits_in_run_ = has_listed_ && chance(20) ? 3 : 0;
    wiki_.loses_text = [this] { return chance(fault_percent_); };
    world_.crashes = [this] { return chance(fault_percent_ / 2); };
    world_.options.max_time = chance(25) ? below(20) + 1 : 7200;
    if (has_store_ && chance(10)) world_.options.fetch = Fetch::Wikitext;
    refresh(chance(20) ? static_cast<int>(below(8)) : INT32_MAX);
    has_listed_ |= world_.status().is_complete() && world_.status().coverage == Coverage::Listed;
    fault_percent_ = edits_in_run_ = 0;
  }

  /// The second property. Once the store has the quiet pages, no refresh may ask for them.
  void heal() {
    world_.pass(86400);
    wiki_.edit("start", "Welcome back.");
    wiki_.run_jobs();
    world_.pass(900);
    world_.options.max_time.reset();
    const bool has_quiet_pages = has_listed_ || starts_with_dump_;
    const std::size_t earlier_visits = world_.visits.size();
    refresh();
    ASSERT_TRUE(known_truth_) << "one refresh has not healed it:\n" << history_;
    for (const Visit& visit :
         std::span(world_.visits).subspan(has_quiet_pages ? earlier_visits : world_.visits.size()))
      EXPECT_FALSE(contains(visit.target, "quiet") && !contains(visit.target, "from=quiet") &&
                   !contains(visit.target, "included-"))
          << visit.target << "\n"
          << history_;
    EXPECT_EQ(first_damage(*world_.read()->snapshot()), "");

    const TempStore fresh;
    import_dump({"wiki.xml", wiki_.dump()}, fresh.location());
    EXPECT_EQ(TemplateWiki::corpus_of(*open_store(fresh.location(), Access::Read)), wiki_.truth());

    world_.pass(3600);
    wiki_.edit("quiet0", "An edit.");
    const Sources sources = world_.status().counters.sources;
    const auto is_month_old = [&](const PageListing& listing) {
      return world_.unix_time() - listing.started_here_at >= 27 * 86400;
    };
    if (find_source<PageListing>(sources, is_month_old) != nullptr) refresh();  // It compares all pages.
    const std::size_t visits = world_.visits.size();
    refresh();
    EXPECT_LE(world_.visits.size() - visits, 8) << history_;
  }

  /// The third property.
  void render_over_several_nights() {
    constexpr int kPages = 30;
    constexpr int kRenderingsInANight = 12;
    for (int i = 0; i < kPages; ++i)
      wiki_.edit(fmt::format("b{}", i), i == 0 ? "{{rare}}" : "{{#invoke:slow|f}} b");
    refresh();
    wiki_.edit("Module:slow", module_text());
    int nights = 0;
    for (known_truth_.reset(); !known_truth_; ++nights) {
      ASSERT_LE(nights, 6) << "the rendering does not end:\n" << history_;
      world_.pass(86400);
      wiki_.edit("Template:unused", fmt::format("Night {}", nights));
      wiki_.edit("Template:rare", fmt::format("Night {}", nights));
      refresh(kRenderingsInANight);
    }
    EXPECT_GT(nights, 2);
  }

  const bool has_data_;
  std::mt19937 random_;
  World world_;
  TemplateWiki wiki_{world_};
  const bool starts_with_dump_ = chance(55);
  const bool has_dated_dumps_ = chance(60);
  std::vector<Dump> dumps_;
  std::string history_;
  unsigned fault_percent_ = 0;
  unsigned edits_in_run_ = 0;
  double outage_ends_ = 0;
  double api_outage_ends_ = 0;
  bool has_store_ = false;
  bool has_listed_ = false;
  bool has_fetched_html_ = false;
  bool is_wiki_ahead_ = false;  ///< It was edited during the last run.
  // The wiki at the latest moment that the store has learnt of. Nothing after an unfinished run.
  std::optional<Strings> known_truth_;
  std::int64_t known_at_ = 0;
  int claims_ = 0;
};

int simulate_nights(std::int64_t seed) {
  SCOPED_TRACE(fmt::format("WIKICRAWL_SEEDS={}", seed));
  return Nights(seed).run();
}

TEST(WikitextSimulation, AStoreThatIsKeptUpToDateEqualsAFreshOne) {
  const auto [first, last] = seed_range("1-150");
  std::int64_t claims = 0;
  for (auto seed = first; seed <= last && !HasFailure(); ++seed) claims += simulate_nights(seed);
  if (last - first >= 20 && !HasFailure()) {
    EXPECT_GT(claims, 3 * (last - first)) << "the first property was seldom put to the test";
  }
}

TEST(WikitextSimulation, TheFirstRefreshAfterAnImportListsThePagesOnce) {
  for (const bool is_gap_covered : {true, false}) {
    World world;
    TemplateWiki wiki(world);
    world.options.fetch = Fetch::Wikitext;
    world.pass(40 * 86400);
    wiki.edit("a", "Text.");
    import_dump({"wiki.xml", wiki.dump()}, world.options.store);
    world.pass(5 * 86400);
    if (!is_gap_covered) wiki.forget_changes();
    wiki.edit("b", "More text.");
    world.pass(3600);
    world.options.refresh = true;
    for (int night = 0; night < 2; ++night, world.pass(86400)) world.crawl_and_render(INT32_MAX);
    const auto lists_articles = [](const Visit& visit) {
      return contains(visit.target, "gapnamespace=0") &&
             contains(visit.target, "gapfilterredir=nonredirects");
    };
    EXPECT_EQ(std::ranges::count_if(world.visits, lists_articles), 1) << is_gap_covered;
    EXPECT_EQ(TemplateWiki::corpus_of(*world.read()), wiki.truth());
    EXPECT_TRUE(world.status().is_complete());
  }
}

TEST(WikitextSimulation, AnOlderDumpMakesUpForNeitherALostPageNorACutNewerDump) {
  for (const int seed : {3436, 3971, 4143}) EXPECT_GT(simulate_nights(seed), 0);
}

TEST(WikitextSimulation, ANewerDumpRemovesPagesAfterACutOneOfItsNameAndWithoutUserPages) {
  for (const int seed : {1167, 1910}) EXPECT_GT(simulate_nights(seed), 0);
}

}  // namespace
}  // namespace wikicrawl::testing
