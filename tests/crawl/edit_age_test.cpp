#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/template_wiki.h"

namespace wikicrawl::testing {
namespace {

constexpr double kHour = 3600;

/// The parameter is whether it fetches wikitext.
class MinEditAge : public ::testing::TestWithParam<bool> {
 protected:
  MinEditAge() {
    world.options.fetch = GetParam() ? Fetch::Wikitext : Fetch::Html;
    world.options.min_edit_age = 6 * kHour;
    wiki.edit("Template:kind", "animal");
    wiki.edit("cat", "An {{kind}}.");
    wiki.edit("dog", "A pet.");
    wiki.edit("eel", "A fish.");
    wiki.run_jobs();
    world.pass(kHour);
    world.crawl_and_render();
    world.options.refresh = true;
    world.pass(24 * kHour);
  }

  Strings corpus_after(double seconds) {
    wiki.run_jobs();
    world.pass(seconds);
    world.crawl_and_render();
    EXPECT_EQ(world.status().why_incomplete, "");
    return TemplateWiki::corpus_of(*world.read());
  }

  World world;
  TemplateWiki wiki{world};
};

INSTANTIATE_TEST_SUITE_P(Fetching, MinEditAge, ::testing::Bool());

TEST_P(MinEditAge, TheFirstCrawlHoldsNothingBack) {
  EXPECT_EQ(TemplateWiki::corpus_of(*world.read()), wiki.truth());
}

TEST_P(MinEditAge, VandalismThatIsRevertedNeverEnters) {
  const Strings before = wiki.truth();
  wiki.edit("dog", "Poop.");
  wiki.edit("spam", "Buy now.");
  wiki.edit("Template:kind", "idiot");
  wiki.move("eel", "eek", false);
  EXPECT_EQ(corpus_after(kHour), before);
  EXPECT_EQ(world.status().counters.held, 5);

  wiki.edit("dog", "A pet.");
  wiki.remove("spam");
  wiki.edit("Template:kind", "animal");
  wiki.move("eek", "eel", false);
  EXPECT_EQ(corpus_after(kHour), before);
  EXPECT_EQ(corpus_after(24 * kHour), wiki.truth());
  EXPECT_EQ(world.status().counters.held, 0);
}

TEST_P(MinEditAge, AChangeThatHasStoodIsTakenAndSoIsADeletion) {
  wiki.edit("dog", "A good pet.");
  wiki.edit("fox", "A new page.");
  wiki.edit("Template:kind", "animate being");
  world.pass(7 * kHour);
  wiki.edit("eel", "Libel.");
  wiki.remove("eel");
  EXPECT_EQ(corpus_after(kHour), wiki.truth());
}

TEST_P(MinEditAge, AnOldEditUnderANewTemplateIsTakenOrItsPageIsStale) {
  wiki.edit("cat", "A small {{kind}}.");
  wiki.run_jobs();
  const Strings truth = wiki.truth();
  world.pass(20 * kHour);
  wiki.edit("Template:kind", "idiot");
  wiki.run_jobs();
  world.pass(kHour);
  world.crawl_and_render();
  EXPECT_EQ(TemplateWiki::corpus_of(*world.read()) == truth, GetParam());
  EXPECT_EQ(world.status().degraded.stale, GetParam() ? 0U : 1U);
  EXPECT_EQ(corpus_after(24 * kHour), wiki.truth());
}

TEST_P(MinEditAge, AHoldDoesNotHideThatAPageIsStale) {
  wiki.edit("Template:kind", "pet");
  world.pass(20 * kHour);
  world.crawl_and_render();  // The job queue has not run.
  wiki.edit("Template:kind", "idiot");
  wiki.run_jobs();
  world.pass(kHour);
  world.crawl_and_render();
  EXPECT_EQ(world.status().degraded.stale, GetParam() ? 0U : 1U);
  EXPECT_EQ(corpus_after(24 * kHour), wiki.truth());
}

TEST_P(MinEditAge, ATemplatesDeletionWaitsToo) {
  const Strings before = wiki.truth();
  wiki.remove("Template:kind");
  EXPECT_EQ(corpus_after(kHour), before);
}

TEST_P(MinEditAge, HoldsWhenTheChangeListIsLost) {
  const Strings before = wiki.truth();
  wiki.edit("dog", "Poop.");
  wiki.edit("spam", "Buy now.");
  wiki.edit("Template:kind", "idiot");
  wiki.forget_changes();
  EXPECT_EQ(corpus_after(kHour), before);
  EXPECT_EQ(corpus_after(24 * kHour), wiki.truth());
}

TEST_P(MinEditAge, AnEditBetweenTheListAndTheRequestWaits) {
  const Strings before = wiki.truth();
  wiki.edit("dog", "A good pet.");
  world.override = [this](const Url& url) {
    const bool asks_for_it = url.path == "/wiki/dog" || contains(url.target(), "formatversion=2&titles=dog");
    if (asks_for_it) wiki.edit("dog", "Poop.");
    return wiki.serve(url);
  };
  EXPECT_EQ(corpus_after(7 * kHour), before);
}

TEST_P(MinEditAge, APageThatIsEditedWithoutPauseIsTakenAfterAWeek) {
  const Strings before = wiki.truth();
  for (int day = 0; day <= 7; ++day) {
    wiki.edit("dog", fmt::format("Day {}.", day));
    EXPECT_EQ(corpus_after(kHour), day < 7 ? before : wiki.truth()) << day;
    world.pass(23 * kHour);
  }
}

}  // namespace
}  // namespace wikicrawl::testing
