#pragma once

#include <vector>

#include "download/polite_client.h"
#include "download/remote_file.h"

namespace wikicrawl {

/// Returns a wiki's database name: "enwiktionary" for https://en.wiktionary.org, or for that name itself.
/// Throws a usage Error for other sites.
std::string database_of(const std::string& wiki);

/// Returns all parts of the wiki's newest finished dump, in either of Wikimedia's layouts. Throws Error if
/// there is none.
std::vector<RemoteFile> newest_dump(PoliteClient& client, const Url& server, const std::string& database);

/// Describes a file, with the checksum that its folder publishes as Wikimedia or Kiwix do, if any.
RemoteFile with_checksum(PoliteClient& client, const Url& url);

}  // namespace wikicrawl
