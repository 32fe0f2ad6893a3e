#include <filesystem>

#include "base/clock.h"
#include "base/compression.h"
#include "base/files.h"
#include "support/check.h"
#include "support/files.h"

namespace wikicrawl::testing {
namespace {

TEST(Inflate, ReadsEveryMember) {
  EXPECT_EQ(inflate(gzip_compress("one ") + gzip_compress("two"), 100).bytes, "one two");
}

TEST(Inflate, NoticesACutAtAnyByte) {
  const std::string whole =
      gzip_compress("a text that is long enough, long enough, long enough to be compressed");
  for (std::size_t size = 2; size < whole.size(); ++size) {
    EXPECT_EQ(inflate(whole.substr(0, size), 1 << 20).status, Inflated::Status::Damaged) << size;
  }
}

TEST(Inflate, StopsAtTheLimit) {
  const std::string packed = gzip_compress(std::string(100'000, 'a'));
  EXPECT_EQ(inflate(packed, 100'000).bytes.size(), 100'000);
  EXPECT_EQ(inflate(packed, 99'999).status, Inflated::Status::TooLarge);
}

TEST(Zstd, NoticesDamage) {
  std::string frame = compress_record("some words");
  EXPECT_EQ(decompress_record(frame), "some words");
  frame[frame.size() - 6] ^= 1;
  EXPECT_CONTAINS(error_of([&] { decompress_record(frame); }), "damaged");
}

TEST(Output, AFileAppearsWholeOrNotAtAll) {
  const TempFolder folder;
  const std::string path = folder.write("list.txt", "old");
  {
    Output abandoned(path);
    abandoned.write(std::string(1 << 20, 'x'));
  }
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  EXPECT_EQ(read_file(folder.write("list.txt", "new")), "new");
}

TEST(Output, NamesAMissingFolder) {
  EXPECT_CONTAINS(error_of([] { Output("/no/such/folder/list.txt"); }),
                  "/no/such/folder/list.txt: No such file");
}

TEST(Strings, ControlCodesNeverReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jé\u009B\n"), "a\uFFFD[2Jé\uFFFD\uFFFD");
}

TEST(Strings, APasswordIsMaskedWhateverItHolds) {
  for (const std::string password : {"pw", "pw/x", "p@w/x", "p w", "p#w?", "/pw"})
    EXPECT_EQ(without_passwords("'http://ann:" + password + "@host/' is bad"),
              "'http://ann:***@host/' is bad");
  EXPECT_EQ(without_passwords("postgresql://h/db?password=a&b=1 x"), "postgresql://h/db?password=***&b=1 x");
  for (const char* plain :
       {"http://host:80/wiki/User:a@b", "http://[::1]/a:b@c", "http://host:80: ask me@host"})
    EXPECT_EQ(without_passwords(plain), plain);
}

TEST(Strings, SuggestsOnlyNearWords) {
  EXPECT_EQ(did_you_mean("statsu", {"words", "status"}), "Did you mean status? ");
  EXPECT_EQ(did_you_mean("banana", {"words", "status"}), "");
}

TEST(Clock, Formats) {
  EXPECT_EQ(iso_time(1'769'824'800), "2026-01-31T02:00:00Z");
  EXPECT_EQ(format_duration(Seconds(0.25)), "0.25 s");
  EXPECT_EQ(format_duration(Seconds(200'000)), "2 d 7 h");
}

}  // namespace
}  // namespace wikicrawl::testing
