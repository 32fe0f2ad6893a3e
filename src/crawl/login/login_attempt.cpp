#include "crawl/login/login_attempt.h"

#include "base/error.h"
#include "base/log.h"
#include "engines/engines.h"
#include "html/encoding.h"
#include "url/traps.h"

namespace wikicrawl {

LoginReply LoginAttempt::take(const Response& response) {
  using Status = LoginReply::Status;
  if (response.error != FetchError::None || response.status >= 500 || response.status == 429 ||
      response.status == 408)
    return {Status::Error, response.summary()};
  if (response.status == 401) return {Status::Refused, "it answers with HTTP 401"};
  if (login_) return login_->take(response);
  try {
    return response.is_redirect() ? take_redirect(response) : take_start_page(response);
  } catch (const Error& limit) {
    return {Status::Refused, limit.what()};
  }
}

LoginReply LoginAttempt::take_redirect(const Response& response) {
  constexpr int kMaxRedirects = 10;
  const auto target = url_.resolve(response.header("location"));
  if (!target || ++redirects_ > kMaxRedirects)
    return {LoginReply::Status::Refused, "its redirects lead nowhere"};
  if (target->origin() != url_.origin()) {
    return {
        LoginReply::Status::Refused,
        fmt::format("it redirects to {}, where no credentials go. If the wiki has moved there, start from "
                    "that address with a new --store; single sign-on takes fresh --cookies",
                    target->origin())};
  }
  url_ = target->normalised();
  return {};
}

LoginReply LoginAttempt::take_start_page(const Response& response) {
  const html::Document document(
      html::to_utf8_html(response.decoded_body().bytes, response.header("content-type")));
  const PageFacts facts = read_page_facts(document, url_, "");
  const bool was_sent_to_login = redirects_ > 0 && is_login_url(url_);
  const bool asks_for_login = facts.is_login_page || was_sent_to_login || response.status == 403;
  const bool has_password = !credentials_.password.empty();
  if (!asks_for_login && !(has_password && is_eager_)) return {LoginReply::Status::Done};

  for (const WikiEngine* engine : wiki_engines()) {
    if (engine == facts.engine)
      login_ = engine->begin_login(PageMetadata(document.root(), ""), url_, credentials_.user,
                                   credentials_.password);
  }
  if (login_) return {};
  if (asks_for_login) {
    return {LoginReply::Status::Refused,
            response.status == 403 ? "it answers with HTTP 403"
            : has_password ? "its login page is neither MediaWiki's nor DokuWiki's, so it takes --cookies"
                           : "it answers with a login page"};
  }
  log::warn("the start page offers no known way to log in, so --user counts only if the server asks for it");
  return {LoginReply::Status::Done};
}

}  // namespace wikicrawl
