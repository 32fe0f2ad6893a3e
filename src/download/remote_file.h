#pragma once

#include <string>

#include "url/url.h"

namespace wikicrawl {

struct RemoteFile {
  Url url;
  std::string checksum{};  ///< MD5, SHA-1 or SHA-256 in hexadecimal; empty if none is published.
};

}  // namespace wikicrawl
