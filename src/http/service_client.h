#pragma once

#include <memory>
#include <string>

#include "base/strings.h"
#include "http/message.h"

namespace wikicrawl {

/// A client for the user's own services, such as a search server. It sends one request at a time, and is
/// never used for a crawled site.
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
