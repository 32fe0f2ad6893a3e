#include "url/url.h"

#include <nlohmann/json.hpp>
#include <random>

#include "base/files.h"
#include "support/check.h"
#include "support/files.h"
#include "url/host.h"

namespace wikicrawl::testing {
namespace {

std::string text_of(const std::optional<Url>& url) { return url ? url->str() : "invalid"; }

TEST(Url, ResolvesReferences) {
  const Url base = require_url("http://Wiki.test:80/a/b?q=1");
  for (const auto& [reference, expected] : std::vector<std::pair<std::string, std::string>>{
           {"", "http://wiki.test/a/b?q=1"},
           {"#x", "http://wiki.test/a/b?q=1"},
           {"?r", "http://wiki.test/a/b?r"},
           {"../../c/./d/..", "http://wiki.test/c/"},
           {"./Tea:_A_History", "http://wiki.test/a/Tea:_A_History"},
           {" //bücher.test/é\n", "http://xn--bcher-kva.test/%C3%A9"},
           {"file:///etc/hosts", "invalid"},
           {"http://wiki.test:99999/", "invalid"}}) {
    EXPECT_EQ(text_of(base.resolve(reference)), expected) << reference;
  }
}

TEST(Url, HasOneSpelling) {
  EXPECT_EQ(require_url("HTTPS://Wiki.test:443/%c3%a9%7e%2f?#x").str(), "https://wiki.test/%C3%A9~%2F");
}

TEST(Url, NormalisingTwiceChangesNothing) {
  const Strings pieces{"%", "2", "e", "E", "%2e", "%32", "%25", "/",
                       ".", "?", "é", " ", "\\",  "%41", "&",   "'"};
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text = "http://wiki.test/";
    for (int i = 0; i < 8; ++i) text += pieces[random() % pieces.size()];
    const std::string once = require_url(text).str();
    ASSERT_EQ(require_url(once).str(), once) << text;
  }
}

TEST(Url, KnowsLoopbackByAddressAndNotByLooks) {
  for (const char* url : {"http://127.0.0.9", "http://localhost", "http://[0:0::1]", "http://0x7f.1"}) {
    EXPECT_TRUE(is_loopback(require_url(url).host)) << url;
  }
  for (const char* url :
       {"http://127.0.0.1.wiki.test", "http://localhost.wiki.test", "http://127.0.0.1@wiki.test"}) {
    EXPECT_FALSE(is_loopback(require_url(url).host)) << url;
  }
}

TEST(Url, PassesTheWebPlatformTests) {
  const std::string path = shared_data("url/urltestdata.json");
  if (path.empty()) GTEST_SKIP() << "no shared data";
  int checked = 0;
  // The file has lone surrogates, which UTF-8 cannot hold.
  std::string text = read_file(path);
  for (const char* lone : {"\\uD800\\uD801\\uDFFE\\uDFFF", "\\ud800\\ud801\\udffe\\udfff"})
    text = replace_all(text, lone, "LONE");
  for (const auto& item : nlohmann::json::parse(text)) {
    if (!item.is_object()) continue;
    const std::string input = item["input"];
    const auto base = item["base"].is_null() ? std::nullopt : Url::parse(item["base"].get<std::string>());
    if ((!item["base"].is_null() && !base) || contains(input, "LONE")) continue;
    std::string expected = "invalid";
    if (has(Strings{"http:", "https:"}, item.value("protocol", ""))) {
      const std::string href(before(item["href"].get<std::string>(), "#"));
      expected = item.value("protocol", "") + "//" + item.value("host", "") + item.value("pathname", "") +
                 (href.ends_with('?') && item.value("search", "").empty() ? "?" : item.value("search", ""));
    }
    EXPECT_EQ(text_of(base ? base->resolve(input) : Url::parse(input)), expected) << input;
    ++checked;
  }
  EXPECT_GT(checked, 600);
}

}  // namespace
}  // namespace wikicrawl::testing
