#include "crawl/login/session.h"

#include <fmt/format.h>

#include "base/log.h"
#include "crawl/login/redaction.h"
#include "engines/engines.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

constexpr int kMostRenewalsInARow = 3;
constexpr int kMostUnansweredPasswords = 3;

bool offers_basic(const Response& response) {
  return std::ranges::any_of(response.headers, [](const Header& header) {
    return header.name == "www-authenticate" && contains(ascii_lower(header.value), "basic");
  });
}

bool is_any_login_cookie(std::string_view name) {
  return std::ranges::any_of(wiki_engines(),
                             [&](const WikiEngine* engine) { return engine->is_login_cookie(name); });
}

}  // namespace

Session::Session(Credentials credentials) : credentials_(std::move(credentials)) {
  if (!credentials_.start) return;
  for (const std::string& cookie : credentials_.cookies) login_cookies_.emplace(split(cookie, '\t').at(5));
  begin_attempt();
}

bool Session::covers(const Url& url) const {
  const std::optional<Url>& start = credentials_.start;
  return start && url.scheme == start->scheme && url.host == start->host && url.port == start->port;
}

void Session::begin_attempt() {
  // MediaWiki refuses a second login within a bot's session. Without a password, a renewed cookie is all
  // there is.
  if (!cookies_ || !credentials_.password.empty())
    cookies_ = std::make_shared<CookieJar>(credentials_.cookies);
  // A password that the web server has asked for may be unknown to the wiki behind it.
  attempt_.emplace(credentials_, basic_.empty() || wiki_asks_);
  is_ready_ = false;
  ++epoch_;
}

const LoginAttempt* Session::login_before(const Url& url) const {
  return attempt_ && !is_ready_ && covers(url) ? &*attempt_ : nullptr;
}

std::string Session::take_login(const Response& response) {
  LoginAttempt& attempt = attempt_.value();
  const bool had_password = !attempt.request().form.empty();
  const LoginReply reply = attempt.take(response);
  if (reply.status == LoginReply::Status::Refused) refuse(reply.reason);
  if (reply.status == LoginReply::Status::Done) {
    is_ready_ = true;
    unanswered_passwords_ = 0;
    if (attempt.login() != nullptr && !credentials_.user.empty())
      log::info("logged in as {}", credentials_.user);
  }
  if (reply.status != LoginReply::Status::Error) return "";
  if (had_password) {
    // The wiki may have counted it all the same. Its token is used up too.
    if (++unanswered_passwords_ >= kMostUnansweredPasswords)
      refuse("its answers to the password were " + reply.reason);
    begin_attempt();
  }
  return reply.reason;
}

std::shared_ptr<const PageApi> Session::page_api(const Url& url) const {
  return attempt_ && is_ready_ && covers(url) && attempt_->login() != nullptr ? attempt_->login()->page_api()
                                                                              : nullptr;
}

Session::Epoch Session::sign(Request& request) const {
  if (!attempt_ || !covers(request.url)) return 0;
  request.cookies = cookies_;
  request.headers.insert(request.headers.end(), credentials_.headers.begin(), credentials_.headers.end());
  if (!basic_.empty()) request.headers.push_back("Authorization: Basic " + basic_);
  if (is_ready_ && attempt_->login() != nullptr) attempt_->login()->require_session(request.url);
  return epoch_;
}

bool Session::review(const Url& url, Epoch epoch, const Response& response) {
  if (!covers(url) || response.error != FetchError::None) return false;
  if (response.status == 401) return epoch != epoch_ || take_challenge(url, response);
  if (epoch == epoch_ && url == challenged_ && response.status < 500 && response.status != 429)
    challenged_.reset();
  if (!loses_login_cookie(response) || url.path == "/robots.txt") return false;
  if (credentials_.password.empty()) {
    refuse("it no longer accepts the cookies");
    return true;
  }
  if (!is_ready_ && epoch == epoch_) return false;  // It is part of the login.
  if (!renew(url, epoch, LoginDemand::ByWiki, false)) refuse("it ends every session at once");
  return true;
}

bool Session::take_challenge(const Url& url, const Response& response) {
  if (challenged_) {
    refuse("it answers the password with HTTP 401");
    return true;
  }
  const auto is_authorization = [](const std::string& header) {
    return ascii_lower(header).starts_with("authorization:");
  };
  const bool is_wikis_password = is_ready_ && attempt_.value().login() != nullptr;
  if (!basic_.empty() || credentials_.password.empty() || is_wikis_password || !offers_basic(response) ||
      std::ranges::any_of(credentials_.headers, is_authorization))
    return false;
  basic_ = base64(credentials_.user + ":" + credentials_.password);
  challenged_ = url;
  begin_attempt();
  return true;
}

bool Session::loses_login_cookie(const Response& response) {
  bool is_lost = false;
  for (const SetCookie& cookie : response.cookies()) {
    if (!is_any_login_cookie(cookie.name)) continue;
    if (!cookie.is_deleted) login_cookies_.insert(cookie.name);
    is_lost = cookie.is_deleted && login_cookies_.contains(cookie.name);
  }
  return is_lost;
}

void Session::redact(const Url& url, Response& response) const {
  if (!covers(url)) return;
  Strings secrets = cookies_->values();
  // A wiki also keeps the account's name in a cookie, and pages may well mention that.
  std::erase_if(secrets, [](const std::string& value) { return value.size() < 20; });
  for (const std::string& header : credentials_.headers) secrets.emplace_back(tokens(header, " ").back());
  secrets.insert(secrets.end(),
                 {credentials_.password, percent_encode_all_but(credentials_.password, ""), basic_});
  wikicrawl::redact(response, std::move(secrets));
}

bool Session::renew(const Url& url, Epoch epoch, LoginDemand demand, bool is_page) {
  if (!covers(url)) return false;
  if (epoch != epoch_) return true;
  // A page that is denied again after a new login is closed to this account.
  if (renewals_in_a_row_ >= kMostRenewalsInARow ||
      (is_page && !denied_pages_.insert(hash64(url.str())).second))
    return false;
  ++renewals_in_a_row_;
  wiki_asks_ |= demand != LoginDemand::ByServer;
  log::info("{} asks for a login; renewing the session", url.authority());
  begin_attempt();
  return true;
}

void Session::on_good_response(Epoch epoch) {
  if (epoch == epoch_) renewals_in_a_row_ = 0;
}

void Session::refuse(const std::string& reason) {
  const Url& start = credentials_.start.value();
  if (refusal_.empty())
    refusal_ = fmt::format("the login to {} failed: {}. {}", start.authority(), reason, advice(start));
}

std::string Session::advice(const Url& url) const {
  if (!credentials_.start) {
    return "Log in with --user NAME and the password in WIKICRAWL_PASSWORD; a token takes --header-file, and "
           "single sign-on --cookies.";
  }
  if (!covers(url))
    return fmt::format("The credentials go only to {}, so give this wiki a --store and a --user of its own.",
                       credentials_.start->origin());
  return credentials_.user.empty()
             ? "Renew the --cookies or the --header-file, or log in with --user."
             : fmt::format("Check --user {} and its password, and that it may read the wiki.",
                           credentials_.user);
}

}  // namespace wikicrawl
