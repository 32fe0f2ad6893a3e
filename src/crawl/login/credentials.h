#pragma once

#include "model/crawl_record.h"

namespace wikicrawl {

/// The secrets of one run. They are never stored or logged, and no message quotes them.
struct Credentials {
  std::optional<Url>
      start;  ///< The first start URL, whose origin alone gets them. Missing if there are none.
  std::string user;
  std::string password;
  Strings headers;  ///< As "Name: value".
  Strings cookies;  ///< Those for that host, as lines of a Netscape cookie file.
};

/// Reads the files that the crawl names, and WIKICRAWL_PASSWORD. That overrides a password file which is
/// only remembered. Throws a usage Error.
Credentials read_credentials(const CrawlRecord& crawl, bool password_file_is_given, std::int64_t unix_time);

/// For start URLs as the user typed them.
void warn_of_passwords_in(const Strings& urls);

}  // namespace wikicrawl
