#include "engines/mediawiki/login.h"

#include <fmt/format.h>

#include "engines/mediawiki/api_json.h"
#include "engines/mediawiki/page_api.h"

namespace wikicrawl::mediawiki {
namespace {

using Status = LoginReply::Status;

/// Special:BotPasswords offers both User@app with the password, and User with app@password.
bool is_bot_password(std::string_view user, std::string_view password) {
  constexpr std::size_t kShortestGenerated = 32;
  static constexpr ByteSet kGenerated("0123456789abcdefghijklmnopqrstuvw");
  const std::string_view generated = after(password, "@");
  return contains(user, "@") ||
         (generated.size() >= kShortestGenerated && kGenerated.span(generated) == generated.size());
}

/// A token, then action=clientlogin for an account or action=login for a bot password. Only the first opens
/// the pages' own URLs, so the other also reads the site info, for a PageApi.
class ApiLogin final : public WikiLogin {
 public:
  ApiLogin(Url start, std::string api_path, std::string user, std::string password)
      : start_(std::move(start)),
        wiki_{.layout = {start_}, .api_path = std::move(api_path)},
        user_(std::move(user)),
        password_(std::move(password)),
        is_bot_(is_bot_password(user_, password_)),
        step_(password_.empty() ? Step::SiteInfo : Step::Token) {}

  [[nodiscard]] Request request() const override {
    const Url api = require_url(wiki_.origin() + wiki_.api_path);
    // With any further parameter of a query, a private wiki denies it.
    if (step_ == Step::Token)
      return {.url = require_url(api.str() + "?action=query&format=json&meta=tokens&type=login")};
    if (step_ == Step::SiteInfo)
      return {.url = require_url(query_url(wiki_, "meta=siteinfo&siprop=general%7Cnamespaces"))};
    if (is_bot_) {
      return {.url = api,
              .form = fmt::format("action=login&format=json&lgname={}&lgpassword={}&lgtoken={}",
                                  escaped(user_), escaped(password_), escaped(token_))};
    }
    return {.url = api,
            .form = fmt::format(
                "action=clientlogin&format=json&username={}&password={}&loginreturnurl={}&logintoken={}",
                escaped(user_), escaped(password_), escaped(start_.str()), escaped(token_))};
  }

  [[nodiscard]] bool uses_api() const override { return true; }

  LoginReply take(const Response& response) override {
    if (response.status != 200) return {Status::Refused, "its API answers with " + response.summary()};
    std::optional<ListingReply> failure;
    const json answer = parse_response(response.decoded_body().bytes, failure);
    if (failure) {
      const bool may_pass = failure->status == ListingReply::Status::Busy || !answer.is_object();
      return {may_pass ? Status::Error : Status::Refused, "it answers with " + failure->reason};
    }
    if (step_ == Step::Token) return take_token(answer);
    if (step_ == Step::Password) return take_verdict(member(answer, is_bot_ ? "login" : "clientlogin"));
    page_api_ = make_page_api(member(answer, "query"), start_, wiki_.api_path);
    return page_api_ ? LoginReply{Status::Done} : LoginReply{Status::Refused, "its API gives no site info"};
  }

  [[nodiscard]] std::shared_ptr<const PageApi> page_api() const override { return page_api_; }

  void require_session(Url& url) const override {
    if (url.path == wiki_.api_path && url.query && !password_.empty()) *url.query += "&assert=user";
  }

 private:
  enum class Step : std::uint8_t { Token, Password, SiteInfo };

  LoginReply take_token(const json& answer) {
    token_ = text_of(member(member(member(answer, "query"), "tokens"), "logintoken"));
    if (token_.empty())
      return {Status::Refused, "its API gives no login token, which takes MediaWiki 1.27 or later"};
    step_ = Step::Password;
    return {};
  }

  LoginReply take_verdict(const json& verdict) {
    const std::string result = text_of(member(verdict, is_bot_ ? "result" : "status"));
    if (result == "Success" || result == "PASS") {
      step_ = Step::SiteInfo;
      return {is_bot_ ? Status::Continue : Status::Done};
    }
    const std::string message = or_else(text_of(member(verdict, is_bot_ ? "reason" : "message")), result);
    const bool takes_a_person = result == "UI" || result == "REDIRECT" || result == "RESTART";
    return {Status::Refused,
            fmt::format("it says \"{}\"{}", replace_all(trim(message.substr(0, 300)), "\n", " "),
                        takes_a_person ? ", so use a bot password from Special:BotPasswords" : "")};
  }

  Url start_;
  Wiki wiki_;  ///< Only its origin and its API are known.
  std::string user_;
  std::string password_;
  bool is_bot_;
  Step step_;
  std::string token_;
  std::shared_ptr<const PageApi> page_api_;
};

}  // namespace

std::unique_ptr<WikiLogin> begin_login(const PageMetadata& page, const Url& url, const std::string& user,
                                       const std::string& password) {
  // Only the link's path is used, so a page cannot send the password to another host.
  const auto api = url.resolve(page.link("EditURI"));
  return api && api->path.ends_with("/api.php") ? std::make_unique<ApiLogin>(url, api->path, user, password)
                                                : nullptr;
}

}  // namespace wikicrawl::mediawiki
