#pragma once

#include <memory>

#include "engines/engine.h"

namespace wikicrawl {

/// The wiki's rendering of pages, for a session that only its API accepts. Safe on any thread.
class PageApi {
 public:
  virtual ~PageApi() = default;

  /// Returns the API's URL for a page. Nothing for a URL that is no page of the wiki. `variant` may be empty.
  [[nodiscard]] virtual std::optional<Url> url_for(const Url& page, std::string_view variant) const = 0;
  /// Parses a response. The one item of `batch.texts` has the page as HTML, much as its own URL would give
  /// it.
  [[nodiscard]] virtual ListingReply read_page(std::string_view body) const = 0;
};

struct LoginReply {
  enum class Status : std::uint8_t {
    Continue,  ///< Another request follows.
    Done,
    Error,    ///< The same request may work later.
    Refused,  ///< It must not be repeated.
  };
  Status status = Status::Continue;
  std::string reason{};
};

/// The requests of one login, one after the other.
class WikiLogin {
 public:
  virtual ~WikiLogin() = default;

  [[nodiscard]] virtual Request request() const = 0;
  /// Returns whether those requests go to an API, which --allow-api opens.
  [[nodiscard]] virtual bool uses_api() const { return false; }
  /// Handles a response that is neither a server error nor a rate limit.
  virtual LoginReply take(const Response& response) = 0;

  // Once it is done:
  /// Returns the API that gives pages, or null if the session can read them at their own URLs.
  [[nodiscard]] virtual std::shared_ptr<const PageApi> page_api() const { return nullptr; }
  /// Makes the request fail if the session is lost, where it would otherwise get an anonymous response.
  virtual void require_session(Url& /*url*/) const {}
};

}  // namespace wikicrawl
