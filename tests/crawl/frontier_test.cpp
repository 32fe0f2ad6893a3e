#include <random>

#include "support/check.h"
#include "support/world.h"

// Which URLs are fetched, in which order, and what is stored.
namespace wikicrawl::testing {
namespace {

using End = CrawlResult::End;

Strings requested(const World& world) {
  Strings targets;
  for (const Visit& visit : world.visits) targets.push_back(visit.target);
  return targets;
}

TEST(Frontier, GoesBreadthFirstWithPreferredPagesAhead) {
  World world;
  world.add_page("start", {"a", "b"});
  world.add_page("a", {"deep", "liked"});
  for (const char* title : {"b", "deep", "liked"}) world.add_page(title, {"start"});
  world.options.prefer = Strings{"liked"};
  EXPECT_EQ(world.crawl().end, End::Complete);
  EXPECT_EQ(requested(world),
            (Strings{"/robots.txt", "/wiki/start", "/wiki/a", "/wiki/liked", "/wiki/b", "/wiki/deep"}));
  EXPECT_EQ(world.status().coverage, Coverage::LinksOnly);
}

TEST(Frontier, AwkwardTitlesAreEachOneArticle) {
  World world;
  std::string cyrillic = "a";
  while (cyrillic.size() < 255) cyrillic += "я";
  Strings titles{"Tea: A History", "12:30",  "and/or", "C++",    "100%", "what?",
                 "photo.jpg",      "Polish", "polish", cyrillic, "start"};
  for (const std::string& title : titles) world.add_page(title, titles);
  world.crawl();
  std::ranges::sort(titles);
  EXPECT_EQ(world.titles(), titles);
  EXPECT_EQ(world.visits.size(), titles.size() + 1);
}

TEST(Frontier, SpellingsOfOneUrlAreFetchedOnce) {
  World world;
  world.add_page("A b");
  world.add_page("é");
  world.replies["/wiki/start"].body = WikiPage{"start", R"(<a href="/wiki/A_b"></a><a href="/wiki/A%20b"></a>
    <a href="/wiki/A_b#x"></a><a href="/wiki/%c3%a9"></a><a href="/wiki/%C3%A9"></a>)"}
                                          .html();
  world.crawl();
  EXPECT_EQ(requested(world), (Strings{"/robots.txt", "/wiki/start", "/wiki/A_b", "/wiki/%C3%A9"}));
}

TEST(Frontier, CategoriesAreReadForTheirLinksAndOtherNamespacesNotAtAll) {
  World world;
  world.add_page("start", {"Category:All", "Talk:start", "Special:Random"});
  world.replies["/wiki/Category:All"].body =
      WikiPage{"Category:All",
               wiki_links({"a"}) + R"(<a href="/w/index.php?title=Category:All&amp;pagefrom=b">next</a>)", 14}
          .html();
  world.replies["/w/index.php?title=Category:All&pagefrom=b"].body =
      WikiPage{"Category:All", wiki_links({"b"}), 14}.html();
  world.replies["/wiki/Talk:start"].body = WikiPage{"Talk:start", "chat", 1}.html();
  world.add_page("a");
  world.add_page("b");
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"a", "b", "start"}));
  EXPECT_EQ(world.count("/wiki/Talk:start") + world.count("/wiki/Special:Random"), 0);

  world.options.namespaces = {{0, 1, 14}};
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"Category:All", "Talk:start", "a", "b", "start"}));
}

TEST(Frontier, AWikisOwnNamespaceIsLearntFromOnePage) {
  World world;
  world.add_page("start", {"Appendix:A", "Appendix:B", "Appendix talk:A"});
  world.replies["/wiki/Appendix:A"].body = WikiPage{"Appendix:A", wiki_links({"hidden"}), 100}.html();
  world.crawl();
  EXPECT_EQ(requested(world), (Strings{"/robots.txt", "/wiki/start", "/wiki/Appendix:A"}));
  EXPECT_EQ(world.titles(), Strings{"start"});
}

TEST(Frontier, AStartPageOutsideTheArticlesIsReadForItsLinks) {
  World world;
  world.options.urls = {"https://wiki.test/"};
  world.replies["/"] = redirect_to("/wiki/Testwiki:Main");
  world.replies["/wiki/Testwiki:Main"].body = WikiPage{"Testwiki:Main", wiki_links({"a"}), 4}.html();
  world.add_page("a");
  world.crawl();
  EXPECT_EQ(world.titles(), Strings{"a"});
}

TEST(Frontier, AWikiRedirectAndItsTargetAreOnePage) {
  World world;
  world.add_page("start", {"alias", "target"});
  world.replies["/wiki/alias"].body = WikiPage{"target", "<p>Text.</p>", 0, "en", "alias"}.html();
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"start", "target"}));
  EXPECT_EQ(world.status().counters.redirects, 1);
  EXPECT_EQ(world.count("/wiki/target"), 0);
}

TEST(Frontier, RedirectsThatLeadNowhereKeepTheirReason) {
  World world;
  world.add_page("start", {"loop", "closed", "away", "file", "endless0"});
  world.replies["/robots.txt"].body = "User-agent: *\nDisallow: /wiki/secret";
  world.replies["/wiki/loop"] = redirect_to("/wiki/back");
  world.replies["/wiki/back"] = redirect_to("/wiki/loop");
  world.replies["/wiki/closed"] = redirect_to("/wiki/secret");
  world.replies["/wiki/away"] = redirect_to("https://other.test/wiki/away");
  world.replies["/wiki/file"] = redirect_to("file:///etc/hostname");
  for (int i = 0; i < 30; ++i)
    world.replies["/wiki/endless" + std::to_string(i)] = redirect_to("endless" + std::to_string(i + 1));
  EXPECT_EQ(world.crawl().totals.failed, 2);
  EXPECT_CONTAINS(world.record("/wiki/back").reason, "redirect loop");
  EXPECT_CONTAINS(world.record("/wiki/endless10").reason, "redirects in a row");
  EXPECT_CONTAINS(world.record("/wiki/secret").reason, "robots.txt");
  EXPECT_CONTAINS(world.record("/wiki/away").reason, "other.test");
  EXPECT_CONTAINS(world.record("/wiki/file").reason, "file:");
  EXPECT_EQ(world.count("/wiki/secret"), 0);
  for (const Visit& visit : world.visits) EXPECT_TRUE(visit.url.starts_with("https://wiki.test/"));
  EXPECT_GE(world.least_gap(), 0.2);
}

TEST(Frontier, AStartUrlThatRedirectsToHttpsAndWwwIsTheSite) {
  World world;
  world.add_star(2);
  world.options.urls = {"http://wiki.test/wiki/start"};
  world.override = [](const Url& url) -> std::optional<Reply> {
    if (url.origin() == "https://www.wiki.test") return std::nullopt;
    return redirect_to("https://www.wiki.test" + url.target());
  };
  EXPECT_EQ(world.crawl().end, End::Complete);
  EXPECT_EQ(world.titles().size(), 3);
  EXPECT_EQ(world.visits.size(), 6);
  EXPECT_GE(world.least_gap(), 0.2);
  EXPECT_EQ(world.crawl().end, End::Complete);
  EXPECT_EQ(world.visits.size(), 6);
}

TEST(Frontier, AStartUrlThatLeadsNowhereIsNoCompleteCrawl) {
  World world;
  EXPECT_CONTAINS(error_of([&] { world.crawl(); }), "does not exist");
  EXPECT_EQ(world.status().coverage, Coverage::Partial);
  world.replies["/wiki/start"] = redirect_to("https://other.test/");
  EXPECT_CONTAINS(world.crawl().reason, "other.test");
  world.add_page("start");
  EXPECT_EQ(world.crawl().totals.pages, 1);
}

TEST(Frontier, APageFoundLaterAtALowerDepthBringsItsLinksAlong) {
  World world;
  world.add_page("start", {"slow", "quick"});
  world.add_page("slow", {"shared"});
  world.add_page("quick", {"between"});
  world.add_page("between", {"shared"});
  world.add_page("shared", {"three"});
  world.add_page("three", {"four"});
  world.add_page("four");
  world.replies["/wiki/slow"].latency = 20;
  world.options.max_depth = 3;
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"between", "quick", "shared", "slow", "start", "three"}));
  EXPECT_EQ(world.count("/wiki/shared"), 1);
  EXPECT_EQ(world.status().coverage, Coverage::Partial);

  world.options.max_depth = kNoDepthLimit;
  EXPECT_EQ(world.crawl().totals.pages, 7);
}

TEST(Frontier, ADeadLinkIsRememberedWithItsPageAndSlowsNothing) {
  World world;
  world.add_page("start", {"dead", "a"});
  world.add_page("a");
  EXPECT_EQ(world.crawl().totals.failed, 0);
  EXPECT_EQ(world.read()->snapshot()->linking_page(world.record("/wiki/dead")),
            "https://wiki.test/wiki/start");
  EXPECT_EQ(world.status().counters.gone, 1);
  EXPECT_LT(world.visits.back().time, 0.62);
}

TEST(Frontier, NoindexAndNofollowAreObeyed) {
  World world;
  world.add_page("start", {"unlisted", "end"});
  world.replies["/wiki/unlisted"].body =
      WikiPage{"unlisted", wiki_links({"a"}), 0, "en", "", R"(<meta name="ROBOTS" content="noindex">)"}
          .html();
  world.add_page("end", {"b"});
  world.replies["/wiki/end"].headers = {{"x-robots-tag", "nofollow"}};
  world.add_page("a");
  world.add_page("b");
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"a", "end", "start"}));
}

TEST(Frontier, APlainSiteWithTrapsEnds) {
  World world;
  int session = 0;
  world.options.urls = {"https://wiki.test/"};
  world.override = [&](const Url& url) {
    const std::string id = std::to_string(++session);
    return Reply{
        200, "<p>" + url.path + R"(<a href="/about?PHPSESSID=)" + id + R"("></a><a href="/calendar?month=)" +
                 id +
                 R"("></a><a href="?action=edit"></a><a href="/login"></a><a href="//other.test/"></a>)"};
  };
  EXPECT_EQ(world.crawl().end, End::Complete);
  EXPECT_EQ(requested(world), (Strings{"/robots.txt", "/", "/robots.txt", "/about"}));
}

TEST(Frontier, MaxPagesPausesAtExactlyThatMany) {
  World world;
  world.add_star(10);
  for (auto& [path, reply] : world.replies) reply.latency = 1;
  world.options.max_pages = 4;
  EXPECT_EQ(world.crawl().end, End::Paused);
  EXPECT_EQ(world.visits.size(), 5);
  EXPECT_EQ(world.status().state, RunState::Paused);
  EXPECT_EQ(world.crawl().totals.pages, 8);
  EXPECT_EQ(world.crawl().end, End::Complete);
}

TEST(Frontier, AStartPageGivesItsLinksEvenIfARedirectToItAnswersFirst) {
  World world;
  world.options.urls.emplace_back("https://wiki.test/wiki/Help:Index");
  world.add_page("start", {"alias"});
  world.replies["/wiki/alias"].body = WikiPage{"Help:Index", wiki_links({"a"}), 12, "en", "alias"}.html();
  world.replies["/wiki/Help:Index"] = {
      200, WikiPage{"Help:Index", wiki_links({"a"}), 12}.html(), {}, FetchError::None, 9};
  world.add_page("a");
  EXPECT_EQ(world.crawl().totals.pages, 2);
}

TEST(Frontier, LinksFromAPortalAreJudgedAgainOnceTheWikiIsKnown) {
  World world;
  world.options.urls = {"https://wiki.test/"};
  const Strings titles{"start", "photo.jpg", "Login", "Testwiki: The Film"};
  world.replies["/"].body = "Welcome" + wiki_links(titles);
  for (const std::string& title : titles) world.add_page(title);
  EXPECT_EQ(world.crawl().totals.pages, 5);
}

TEST(Frontier, OnlyLangKeepsOneLanguageAndFollowsAllLinks) {
  World world;
  const auto entry = [](const std::string& language) {
    return "<h2>" + language + "</h2><h3>Noun</h3><ol><li>a thing</ol>";
  };
  world.replies["/wiki/start"].body =
      WikiPage{"start", entry("English") + wiki_links({"chat", "Haus"})}.html();
  world.replies["/wiki/chat"].body = WikiPage{"chat", entry("English") + entry("French")}.html();
  world.replies["/wiki/Haus"].body = WikiPage{"Haus", "<p>Un article.</p>", 0, "fr"}.html();
  world.options.only_lang = "français";
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"Haus", "chat"}));
  world.options.only_lang = "";
  EXPECT_EQ(world.crawl().totals.pages, 3);
}

TEST(Frontier, ARedirectToThePagesOwnAddressIsTriedAgain) {
  World world;
  world.add_star(2);
  world.override = [&](const Url& url) -> std::optional<Reply> {
    if (url.path == "/wiki/p1" || (url.path == "/wiki/p0" && world.count(url.path) == 1))
      return redirect_to(url.str());
    return std::nullopt;
  };
  world.crawl();
  EXPECT_EQ(world.titles(), (Strings{"p0", "start"}));
  EXPECT_CONTAINS(world.record("/wiki/p1").reason, "redirect loop");
}

}  // namespace
}  // namespace wikicrawl::testing
