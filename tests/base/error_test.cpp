#include "base/error.h"

#include "support/check.h"

namespace wikicrawl {

namespace {

TEST(Errors, EachFrontNamesTheOptionInItsOwnWay) {
  const Error error(Error::Kind::Usage, "0 is out of range", "Give more.", "timeout");
  EXPECT_STREQ(error.what(), "timeout 0 is out of range. Give more.");
  EXPECT_EQ(error.message("--timeout"), "--timeout 0 is out of range. Give more.");
  EXPECT_EQ(Error("the disk is full").message("--"), "the disk is full");
}

TEST(Errors, NoPartHasAPassword) {
  const Error error(Error::Kind::Failure, "http://ann:secret@a.test/ is down",
                    "Try http://ann:secret@b.test/");
  for (const std::string& part : {error.cause(), error.advice(), std::string(error.what())})
    EXPECT_FALSE(contains(part, "secret")) << part;
}

}  // namespace

}  // namespace wikicrawl
