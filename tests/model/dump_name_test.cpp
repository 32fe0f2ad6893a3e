#include "model/dump_name.h"

#include <gtest/gtest.h>

#include "base/clock.h"

namespace wikicrawl {
namespace {

TEST(DumpName, PublishersNamesOfWholeDumpsAreKnown) {
  for (const char* name : {"enwiktionary-latest-pages-articles-multistream.xml.bz2",
                           "ltgwiki-20170901-pages-meta-history.xml.7z", "dewiki-20261201-pages-articles.xml",
                           "otters_pages_current.xml.7z", "otters.example_w-20261201-history.xml.zst",
                           "enwiki-NS0-20250301-ENTERPRISE-HTML.json.tar.gz", "enwiki_namespace_0.tar.gz"})
    EXPECT_TRUE(names_whole_dump(name, {0})) << name;
  for (const char* name :
       {"dump.xml", "Wikipedia-20261201120000.xml", "enwiki-2026-12-01-p1p10.xml.bz2",
        "enwiki-pages-articles1.xml", "enwiki-20261201-pages-articles-multistream1.xml-p1p41242.bz2",
        "bgwiki-latest-pages-articles-shortened.xml.bz2", "enwiki-NS14-20250301-ENTERPRISE-HTML.json.tar.gz",
        "otter-history.xml"})
    EXPECT_FALSE(names_whole_dump(name, {0})) << name;
  EXPECT_FALSE(names_whole_dump("dewiki-20261201-pages-articles.xml", {0, 1}));
}

TEST(DumpName, PartsOfOneDumpShareAName) {
  const DumpPart part = part_of_dump("enwiki-20261201-pages-articles12.xml-p8554860p9172788.bz2").value();
  EXPECT_EQ(part.dump, "enwiki-20261201-pages-articles");
  EXPECT_TRUE(part.first_page == 8554860 && part.last_page == 9172788);
  EXPECT_EQ(part_of_dump("enwiki-2026-12-01-p1p10.xml.bz2").value().dump, "enwiki-2026-12-01");
  EXPECT_EQ(part_of_dump("enwiki-2026-12-01-p25r99r99.xml.bz2").value().last_page, 25);
  EXPECT_FALSE(part_of_dump("enwiki-latest-pages-articles.xml"));
}

TEST(DumpName, GivesItsDay) {
  for (const char* name :
       {"enwiki-20261201-pages-articles1.xml-p1p20261111.bz2", "enwiki-2026-12-01-p1p10.xml"})
    EXPECT_EQ(iso_time(date_of_dump(name)), "2026-12-01T00:00:00Z");
  EXPECT_EQ(date_of_dump("enwiki-latest-pages-articles.xml"), 0);
}

}  // namespace
}  // namespace wikicrawl
