#pragma once

#include <memory>
#include <string>

#include "base/strings.h"
#include "http/message.h"

namespace wikicrawl {

/// Asks a service of the user's own, such as a search server, one request at a time. It is never used for
/// a site that is crawled.
class ServiceClient {
 public:
  struct Options {
    std::string user;
    std::string password;
    Strings headers;
    std::string ca_file;
  };

  explicit ServiceClient(Options options);
  ~ServiceClient();

  /// The response has no headers.
  Response send(const char* method, const Url& url, const char* content_type, std::string_view body);

 private:
  Options options_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace wikicrawl
