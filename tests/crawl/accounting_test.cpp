#include <fmt/format.h>

#include "support/api_wiki.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

class Accounting : public ::testing::Test {
 protected:
  Accounting() {
    for (int i = 8; i < 119; ++i) wiki.edit(fmt::format("p{}", i));
    wiki.batch_size = 20;
    world.pass(3600);
  }

  /// Gives `reply` for the pages whose number `is_hit`.
  void break_pages(const std::function<bool(std::int64_t)>& is_hit, const Reply& reply) {
    wiki.fault = [=](const Url& url) {
      const auto number = parse_integer(after(url.path, "/wiki/p"));
      return number && is_hit(*number) ? std::optional(reply) : std::nullopt;
    };
  }

  void refresh(double after_seconds = 3600) {
    world.pass(after_seconds);
    world.options.refresh = true;
    world.visits.clear();
    world.crawl();
  }

  void expect_missing(MissingReason reason, std::uint64_t count) {
    const Status status = world.status();
    EXPECT_FALSE(status.is_complete());
    EXPECT_EQ(status.counters.missing, (std::vector<MissingCount>{{reason, count}}));
  }

  void expect_one_refresh_heals() {
    wiki.fault = nullptr;
    refresh();
    EXPECT_EQ(wiki.stored(), wiki.truth());
    EXPECT_TRUE(world.status().is_complete() && world.status().coverage == Coverage::Listed);
  }

  World world;
  ApiWiki wiki{world};
};

struct PageFault {
  Reply reply;
  MissingReason reason;
};

class EverySecondPage : public Accounting, public ::testing::WithParamInterface<PageFault> {};

Reply cut_page(const std::string& tail) {
  const std::string html = WikiPage{"p1", "Half of the text"}.html();
  return {200, std::string(before(html, " the text")) + tail, {{"content-length", "1"}}};
}

INSTANTIATE_TEST_SUITE_P(
    Faults, EverySecondPage,
    ::testing::Values(PageFault{{404}, MissingReason::NotFound}, PageFault{{410}, MissingReason::NotFound},
                      PageFault{{302, "", {{"location", "https://status.test/"}}}, MissingReason::Redirect},
                      PageFault{{302, "", {{"location", "/wiki/start"}}}, MissingReason::Redirect},
                      PageFault{{301, "", {{"location", "/challenge/7f3a"}}}, MissingReason::Redirect},
                      PageFault{{200, WikiPage{"start", "Revision 1."}.html()}, MissingReason::WrongPage},
                      PageFault{{200, WikiPage{"start", "Revision 1.", 0, "en", "elsewhere"}.html()},
                                MissingReason::WrongPage},
                      PageFault{{200, "GIF89a", {{"content-type", "image/gif"}}}, MissingReason::WrongPage},
                      PageFault{cut_page(""), MissingReason::Failed},
                      PageFault{cut_page("</div></div><br />\n<b>Fatal error</b>: Out of memory in "
                                         "<b>a.php</b> on line <b>3</b><br />"),
                                MissingReason::Failed}));

TEST_P(EverySecondPage, IsMissingUntilARefresh) {
  // In the API's order, so that good pages come in between.
  Strings hit;
  for (std::size_t i = 1; i < 30; i += 2) hit.emplace_back(before(wiki.truth()[i], " "));
  break_pages([&](std::int64_t number) { return has(hit, fmt::format("p{}", number)); }, GetParam().reply);
  world.options.concurrency = 1;
  world.options.max_attempts = 1;
  EXPECT_EQ(world.crawl().totals.failed, 15);
  expect_missing(GetParam().reason, 15);
  EXPECT_EQ(world.count("/challenge/7f3a"), 0);
  expect_one_refresh_heals();
}

TEST_F(Accounting, AStoredPageStaysUntilTheWikiSaysThatItIsGone) {
  world.crawl();
  const Strings before = wiki.stored();
  wiki.edit("p1");
  break_pages([](std::int64_t number) { return number == 1; }, {404});
  refresh();
  expect_missing(MissingReason::NotFound, 1);
  EXPECT_EQ(wiki.stored(), before);

  wiki.remove("p1");  // The front server still hides the wiki's own page, but its log says so.
  refresh();
  EXPECT_TRUE(world.status().is_complete());
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

TEST_F(Accounting, ADeadLinkThatIsListedLaterIsAskedForAgain) {
  world.replies["/wiki/start"] = {
      200, WikiPage{"start", wiki_links({"p99"}), 0, "en", "", R"(<link rel="EditURI" href="/w/api.php">)"}
               .html()};
  wiki.fault = [&](const Url& url) -> std::optional<Reply> {
    if (url.path == "/wiki/start") return world.replies["/wiki/start"];
    return url.path == "/wiki/p99" && world.count(url.path) == 1 ? std::optional(Reply{404}) : std::nullopt;
  };
  EXPECT_EQ(world.crawl().totals.pages, 120);
  EXPECT_EQ(world.count("/wiki/p99"), 2);
}

TEST_F(Accounting, PagesThatRobotsTxtClosesAreMissingButNotThoseThatTheUserExcludes) {
  world.options.max_pages = 2;
  world.crawl();
  world.options.max_pages.reset();
  wiki.robots = "User-agent: *\nDisallow: /wiki/p9";
  world.crawl();
  expect_missing(MissingReason::Robots, 11);
  world.options.exclude = {"p9"};
  world.crawl();
  EXPECT_TRUE(world.status().is_complete());
}

TEST_F(Accounting, AListThatEndsEarlyIsPartial) {
  wiki.drops_continuation = true;
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
  EXPECT_CONTAINS(world.status().caveat, "120");
  wiki.drops_continuation = false;
  expect_one_refresh_heals();
}

TEST_F(Accounting, AListThatBreaksOffIsPartial) {
  wiki.fault = [](const Url& url) {
    return contains(url.str(), "from=p2") ? std::optional(Reply{500}) : std::nullopt;
  };
  world.crawl();
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
  expect_one_refresh_heals();
}

TEST_F(Accounting, AnOlderRevisionThanAnnouncedIsKeptAndAskedForAgain) {
  world.crawl();
  const Reply cached = world.override(require_url("https://wiki.test/wiki/p1")).value();
  wiki.edit("p1");
  break_pages([](std::int64_t number) { return number == 1; }, cached);
  for (int night = 0; night < 3; ++night) {
    refresh(86400);
    EXPECT_EQ(world.count("/wiki/p1"), 1);
    EXPECT_TRUE(world.status().pages == 120 && world.status().counters.behind == 1);
  }
  expect_one_refresh_heals();
  refresh();
  EXPECT_EQ(world.count("/wiki/p1"), 0);
}

TEST_F(Accounting, ADeletionWithoutALogEntryIsFoundWithinAMonth) {
  world.crawl();
  wiki.suppress("p1");
  for (int week = 1; week <= 4; ++week) {
    EXPECT_EQ(world.status().pages, 120);
    refresh(7 * 86400);
  }
  EXPECT_EQ(wiki.stored(), wiki.truth());
}

}  // namespace
}  // namespace wikicrawl::testing
