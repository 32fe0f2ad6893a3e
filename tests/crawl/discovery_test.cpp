#include "support/api_wiki.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

class Discovery : public ::testing::Test {
 protected:
  [[nodiscard]] std::vector<Visit> api_visits() const {
    std::vector<Visit> visits = world.visits;
    std::erase_if(visits, [](const Visit& visit) { return !visit.target.starts_with("/w/"); });
    return visits;
  }

  /// The first `times` requests for the list's second batch get this reply.
  void spoil_second_batch(const Reply& reply, int times) {
    wiki.fault = [reply, times](const Url& url) mutable {
      return contains(url.target(), "from=p3") && times-- > 0 ? std::optional(reply) : std::nullopt;
    };
  }

  World world;
  ApiWiki wiki{world};
};

TEST_F(Discovery, TheApiFindsPagesThatNothingLinksTo) {
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
  const Status status = world.status();
  EXPECT_TRUE(status.coverage == Coverage::Listed && status.site_pages == 9 &&
              status.counters.skipped.empty());
  const std::vector<Visit> visits = api_visits();
  for (std::size_t i = 1; i < visits.size(); ++i) {
    EXPECT_GE(visits[i].time - visits[i - 1].time, 0.3);
    EXPECT_CONTAINS(visits[i].target, "maxlag=5");
  }
  EXPECT_GE(world.least_gap(), 0.2);
}

TEST_F(Discovery, ASlowAnswerOfTheApiIsFollowedByAPause) {
  spoil_second_batch(
      {200, R"({"continue":{"from":"p6","continue":"-||"},"query":{"pages":[]}})", {}, FetchError::None, 1.5},
      1);
  world.crawl();
  const std::vector<Visit> visits = api_visits();
  EXPECT_GE(visits.at(3).time - visits.at(2).time, 6.5);
  EXPECT_EQ(world.titles().size(), 6);
}

TEST_F(Discovery, AClosedApiIsLeftAloneUntilItIsAllowed) {
  wiki.robots = "User-agent: *\nDisallow: /w/\nDisallow: /wiki/p7";
  world.crawl();
  EXPECT_TRUE(api_visits().empty());
  EXPECT_EQ(world.status().coverage, Coverage::LinksOnly);
  EXPECT_CONTAINS(world.status().caveat, "--allow-api");
  world.options.allow_api = true;
  EXPECT_EQ(world.crawl().totals.pages, 8);
  EXPECT_EQ(world.count("/wiki/p7"), 0);
}

TEST_F(Discovery, AFailingSourceFallsBackToTheNext) {
  wiki.robots = "Sitemap: https://wiki.test/sitemap.xml";
  wiki.fault = [](const Url& url) {
    return url.path == "/w/api.php" ? std::optional(Reply{403}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.failed, 0);
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_EQ(world.status().found_by, (Strings{"sitemap", "links"}));
}

TEST_F(Discovery, AnErrorOrHtmlWithStatus200IsNotTheEndOfTheList) {
  for (const char* body :
       {R"({"error":{"code":"maxlag"}})", R"({"error":{"code":"internal_api_error"}})", "<html>Oops", "{}"}) {
    World other;
    ApiWiki faulty(other);
    int times = 3;
    faulty.fault = [&](const Url& url) {
      return contains(url.target(), "from=p3") && times-- > 0 ? std::optional(Reply{200, body})
                                                              : std::nullopt;
    };
    other.crawl();
    EXPECT_EQ(faulty.stored(), faulty.truth()) << body;
    EXPECT_EQ(other.status().coverage, Coverage::Listed);
  }
}

TEST_F(Discovery, MaxlagHoldsTheSiteAndUsesNoAttempt) {
  spoil_second_batch({200, R"({"error":{"code":"maxlag"}})", {{"retry-after", "40"}}}, 9);
  EXPECT_EQ(world.crawl().totals.pages, 9);
  EXPECT_GE(world.time(), 3600 + (9 * 40));
}

TEST_F(Discovery, AContinuationThatRepeatsIsNoCompleteListing) {
  spoil_second_batch({200, R"({"continue":{"from":"p3","continue":"-||"},"query":{"pages":[]}})"}, 1000);
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
  EXPECT_CONTAINS(world.status().caveat, "same continuation");
  wiki.fault = nullptr;
  EXPECT_EQ(world.crawl().totals.pages, 9);
}

TEST_F(Discovery, APageThatVanishesAfterItsListingIsNoFailure) {
  wiki.fault = [](const Url& url) {
    return url.path == "/wiki/p4" ? std::optional(no_such_page()) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.failed, 0);
  EXPECT_TRUE(world.status().counters.gone == 1 && world.status().coverage == Coverage::Listed);
}

TEST_F(Discovery, AListingResumesAfterAKillAtEveryCommit) {
  std::uint64_t commits = 0;
  world.crashes = [&] { return ++commits % 6 == 0; };
  int kills = 0;
  while (!world.survives()) ++kills;
  EXPECT_GT(kills, 3);
  EXPECT_EQ(wiki.stored(), wiki.truth());
  EXPECT_LE(api_visits().size(), 4 + kills);
}

TEST_F(Discovery, ACategoryGivesItsMembersAndItsCyclesEnd) {
  wiki.categories = {{"Category:Trees", {"p0", "p1", "Category:Oaks", "Talk:p0"}},
                     {"Category:Oaks", {"p1", "p2", "Category:Trees"}}};
  world.options.categories = Strings{"Trees"};
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p0", "p1", "p2"}));
  EXPECT_TRUE(world.status().coverage == Coverage::Listed && world.status().site_pages == 3);

  wiki.categories["Category:Oaks"] = {"p5", "start"};
  world.pass(100);
  wiki.edit("p6");
  world.options.refresh = true;
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p0", "p1", "p5", "start"}));
}

TEST_F(Discovery, AMisspeltCategoryIsNoCompleteCorpus) {
  world.options.categories = Strings{"Tres"};
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
}

TEST_F(Discovery, TitlesAndUrlsFromAFileAreQueued) {
  const TempFolder folder;
  wiki.has_api = false;
  world.options.titles =
      folder.write("titles.csv", "\uFEFFnote;Title\r\nx;p1\r\ny;https://wiki.test/wiki/p2\r\nz;a|b\r\n");
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p1", "p2", "start"}));
  EXPECT_EQ(world.status().coverage, Coverage::LinksOnly);
  world.options.titles = folder.write("all-titles-in-ns0", "page_title\np0\np1\n");
  EXPECT_EQ(world.crawl().totals.pages, 4);
  EXPECT_EQ(world.status().coverage, Coverage::Listed);
}

TEST_F(Discovery, AMisspeltCategoryAmongOthersIsNoticed) {
  wiki.categories = {{"Category:Trees", {"p0"}}};
  world.options.categories = Strings{"Trees", "Oks"};
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
}

TEST_F(Discovery, ACategoryDropsNonMembersAndWideningFindsWhatWasMadeMeanwhile) {
  world.crawl();
  wiki.categories = {{"Category:Trees", {"p0", "p1"}}};
  world.options.refresh = true;
  world.options.categories = Strings{"Trees"};
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p0", "p1"}));
  wiki.edit("new");
  for (int night = 0; night < 2; ++night) {
    world.pass(86400);
    world.crawl();
  }
  world.options.categories = Strings{};
  world.crawl();
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

TEST_F(Discovery, AListingThatFailsLaterIsCompleteNoMore) {
  wiki.categories = {{"Category:Trees", {"p0"}}};
  world.options.categories = Strings{"Trees"};
  world.crawl();
  wiki.fault = [](const Url& url) {
    return contains(url.str(), "Trees") ? std::optional(Reply{404}) : std::nullopt;
  };
  world.options.refresh = true;
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
}

}  // namespace
}  // namespace wikicrawl::testing
