#pragma once

#include <memory>

#include "base/strings.h"

namespace wikicrawl {

/// libcurl's cookies for the requests that name this jar. It is in memory only, and for one thread.
class CookieJar {
 public:
  /// `cookies` are lines of a Netscape cookie file.
  explicit CookieJar(const Strings& cookies);

  [[nodiscard]] Strings values() const;
  /// For CURLOPT_SHARE.
  [[nodiscard]] void* share() const { return share_.get(); }

 private:
  std::shared_ptr<void> share_;
  std::shared_ptr<void> handle_;
};

}  // namespace wikicrawl
