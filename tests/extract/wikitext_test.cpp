#include "extract/wikitext/reader.h"
#include "store/record_format.h"
#include "support/check.h"

namespace wikicrawl::testing {
namespace {

Article read(std::string_view wikitext) {
  return read_wikitext(wikitext, "word",
                       {{require_url("https://wiki.test/wiki/"), ""}, "en", "Testwiki", {}, true});
}

TEST(Wikitext, GivesTheArticlesThatItLinksTo) {
  const PackedPage packed = pack_page(
      read("[[b_c#d|e]] [[a]]s [[a]] {{plural of|en|f}} [[#g]] [[w:H]] [[fr:i]] [[Talk:j]] [[Category:K]]"),
      1);
  EXPECT_EQ(unpack_text(packed.head, packed.text).linked_titles, (Strings{"a", "b c", "f"}));
}

TEST(Wikitext, ShowsAParametersDefaultAndAnExternalLinksLabel) {
  EXPECT_EQ(read("a {{{1|b}}}{{{2}}} [https://c.test/ ''d'' {{nowrap|e}}] [//f.test] [g]").page.text,
            "a b d e [g]");
}

}  // namespace
}  // namespace wikicrawl::testing
