#include "support/check.h"
#include "web/access_control.h"
#include "web/response_cache.h"

namespace wikicrawl::testing {
namespace {

TEST(AccessControl, KnowsOnlyNamesThatNoOtherSiteCanHave) {
  const web::AccessControl local("8080", "", {});
  for (const char* host : {"127.0.0.1:8080", "localhost", "[::1]:1"})
    EXPECT_TRUE(local.knows_host(host)) << host;
  for (const char* host : {"", "a.test", "a.test@localhost", "127.0.0.1.a.test", "10.0.0.1"})
    EXPECT_FALSE(local.knows_host(host)) << host;
  const web::AccessControl open("0.0.0.0:80", "0123456789abcdef", {"Mine.test"});
  EXPECT_TRUE(open.knows_host("10.0.0.1") && open.knows_host("mine.test:80") && !open.knows_host("a.test"));
  EXPECT_FALSE(open.admits("") || open.admits("Basic !") || open.admits("Bearer 0123456789abcde"));
}

TEST(ResponseCache, DropsWhatWasUsedLongestAgoAndAllOfAnotherVersion) {
  web::ResponseCache cache(25'000);
  const web::Reply reply{"", std::string(10'000, 'x')};
  for (const char* key : {"a", "b", "a", "c"}) {
    if (!cache.find("1", key)) cache.keep("1", key, reply);
  }
  EXPECT_TRUE(cache.find("1", "a") && cache.find("1", "c") && !cache.find("1", "b"));
  EXPECT_FALSE(cache.find("2", "a"));
  cache.keep("1", "late", reply);
  EXPECT_FALSE(cache.find("2", "late"));
}

}  // namespace
}  // namespace wikicrawl::testing
