#include "store/check.h"

#include "store/record_format.h"
#include "support/check.h"
#include "support/world.h"

namespace wikicrawl::testing {
namespace {

std::string findings_after(const std::function<void(Transaction&, const UrlRecord&)>& harm) {
  World world;
  world.add_star(3);
  world.crawl();
  const UrlRecord victim = world.record("/wiki/p1");
  open_store(world.options.store, Access::Write)->write([&](Transaction& transaction) {
    harm(transaction, victim);
  });
  Strings findings;
  check_store(*world.read()->snapshot(), {[&](const std::string& damage) { findings.push_back(damage); },
                                          [](const char*, std::uint64_t) {}});
  return join(findings, "\n");
}

TEST(Check, FindsNothingInASoundStore) {
  EXPECT_EQ(findings_after([](Transaction&, const UrlRecord&) {}), "");
}

TEST(Check, NamesAMissingPage) {
  EXPECT_EQ(findings_after([](Transaction& transaction, const UrlRecord& victim) {
              transaction.erase_page(transaction.page_of(victim.id).value());
            }),
            "https://wiki.test/wiki/p1: its page is missing");
}

TEST(Check, NamesADanglingLink) {
  EXPECT_CONTAINS(findings_after([](Transaction& transaction, const UrlRecord& victim) {
                    transaction.put_links(victim.id, {99});
                  }),
                  "/p1: it links to a URL that is missing");
}

TEST(Check, NamesWrongCountersAndIndexes) {
  const std::string findings = findings_after([](Transaction& transaction, UrlRecord victim) {
    victim.state = UrlState::Queued;
    transaction.put_url(nullptr, victim);
  });
  EXPECT_CONTAINS(findings, "queued is 0, but there are 1");
  EXPECT_CONTAINS(findings, "the indexes:");
}

}  // namespace
}  // namespace wikicrawl::testing
