#pragma once

#include "model/fetch_result.h"
#include "model/wiki.h"
#include "url/traps.h"

namespace wikicrawl {

/// What a response means for its URL and for its site.
struct ClassifiedResponse {
  enum class Kind : std::uint8_t {
    Page,            ///< The site works.
    Final,           ///< A redirect, a dead link or a file: final, but no proof that the site works.
    RateLimited,     ///< The site asks for a pause.
    TransientError,  ///< An error of the page or of the site.
    Refusal,         ///< A deliberate error: 403, a challenge page, a login page.
    OverLimit,       ///< The page is too large or too complex.
    Void,            ///< It came without a valid session, so it says nothing.
  };

  Kind kind = Kind::TransientError;
  std::string reason;           ///< For people.
  FetchResult result;           ///< Only if is_usable(). The failure policy decides the rest.
  std::uint64_t signature = 0;  ///< Equal for responses that look alike; 0 where that would mean nothing.
  bool is_from_wiki = false;
  std::optional<Wiki> wiki;
  std::int64_t answered_at = 0;        ///< By the site's clock.
  std::optional<Seconds> retry_after;  ///< For a rate limit that only the body reports.
  std::optional<Seconds> parse_time;
  std::vector<FetchResult> further_results{};  ///< Of a request for several pages: for all but the first.
  std::string advice{};                        ///< What the user can do if every URL gets this response.
  LoginDemand login = LoginDemand::None;

  [[nodiscard]] bool is_usable() const { return kind == Kind::Page || kind == Kind::Final; }
  [[nodiscard]] bool shows_working_site() const {
    const auto* gone = std::get_if<Gone>(&result);
    return kind == Kind::Page || std::holds_alternative<Listed>(result) ||
           (gone != nullptr && gone->is_confirmed);
  }
};

/// Returns whether the response's head asks for a login.
inline bool asks_for_login(const Url& url, const Response& response) {
  const auto target = response.is_redirect() ? url.resolve(response.header("location")) : std::nullopt;
  return response.status == 401 || (target && is_login_url(*target));
}

/// Returns whether the response's status is a request to slow down.
inline bool is_rate_limit(const Response& response) {
  return response.status == 429 || (response.status == 503 && !response.header("retry-after").empty());
}

}  // namespace wikicrawl
