#pragma once

#include "crawl/login/login_attempt.h"
#include "http/cookie_jar.h"
#include "model/fetch_result.h"

namespace wikicrawl {

/// The crawl's login to its wiki, for one run: it signs requests, notices that it is lost, and renews itself.
/// It does nothing to a URL of another origin, or without credentials.
class Session {
 public:
  /// Rises whenever requests come to be signed differently. A response to an older one says nothing new.
  using Epoch = std::uint64_t;

  explicit Session(Credentials credentials);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  [[nodiscard]] bool covers(const Url& url) const;
  /// Returns the login that must be finished before `url` is requested, or null.
  [[nodiscard]] const LoginAttempt* login_before(const Url& url) const;
  /// Takes the response to that login's request. Returns why it must be tried again, or an empty string.
  std::string take_login(const Response& response);

  /// Returns the API that gives this page, or null if pages are requested at their own URLs.
  [[nodiscard]] std::shared_ptr<const PageApi> page_api(const Url& url) const;
  /// Returns whether the password is still untried for this URL. It is then in one request at a time, so a
  /// wrong one is sent once.
  [[nodiscard]] bool is_on_trial(const Url& url) const { return challenged_.has_value() && covers(url); }
  Epoch sign(Request& request) const;

  /// Checks that a response came with a valid login. Returns whether it is void, and its request must be made
  /// again.
  bool review(const Url& url, Epoch epoch, const Response& response);
  void redact(const Url& url, Response& response) const;
  /// Handles a response that asks for a login. Returns whether that will be tried, which voids the response.
  bool renew(const Url& url, Epoch epoch, LoginDemand demand, bool is_page);
  void on_good_response(Epoch epoch);

  /// Returns why the credentials must not be sent again; empty as long as they may.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  /// Returns what to do about a site that asks for a login.
  [[nodiscard]] std::string advice(const Url& url) const;

 private:
  bool take_challenge(const Url& url, const Response& response);
  bool loses_login_cookie(const Response& response);
  void begin_attempt();
  void refuse(const std::string& reason);

  const Credentials credentials_;
  std::shared_ptr<CookieJar> cookies_;
  StringSet login_cookies_;  ///< The names of those that it has ever had.
  std::optional<LoginAttempt> attempt_;
  bool is_ready_ = false;
  Epoch epoch_ = 0;

  std::string basic_;              ///< For the Authorization header, once the server has asked for it.
  std::optional<Url> challenged_;  ///< The URL that asked, until it has accepted the password.
  bool wiki_asks_ = false;

  int renewals_in_a_row_ = 0;
  int unanswered_passwords_ = 0;
  std::unordered_set<std::uint64_t> denied_pages_;
  std::string refusal_;
};

}  // namespace wikicrawl
