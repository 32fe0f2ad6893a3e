#include "engines/dokuwiki/login.h"

#include <fmt/format.h>

#include "url/percent.h"

namespace wikicrawl::dokuwiki {
namespace {

class FormLogin final : public WikiLogin {
 public:
  explicit FormLogin(Request form) : form_(std::move(form)) {}

  [[nodiscard]] Request request() const override { return form_; }

  /// Judges the login by the wiki's cookie, as its messages depend on its language.
  LoginReply take(const Response& response) override {
    LoginReply reply{LoginReply::Status::Refused,
                     "it has no logins, or answers them with " + response.summary()};
    for (const SetCookie& cookie : response.cookies()) {
      if (!is_login_cookie(cookie.name)) continue;
      reply = cookie.is_deleted
                  ? LoginReply{LoginReply::Status::Refused, "it does not accept the name or the password"}
                  : LoginReply{LoginReply::Status::Done};
    }
    return reply;
  }

 private:
  Request form_;
};

}  // namespace

std::unique_ptr<WikiLogin> begin_login(const Url& url, const std::string& user, const std::string& password) {
  if (password.empty()) return nullptr;
  return std::make_unique<FormLogin>(
      Request{.url = url,
              .form = fmt::format("do=login&u={}&p={}", percent_encode_all_but(user, ""),
                                  percent_encode_all_but(password, ""))});
}

bool is_login_cookie(std::string_view name) {
  constexpr std::size_t kHashLength = 32;
  return name.starts_with("DW") && name.size() == 2 + kHashLength;
}

}  // namespace wikicrawl::dokuwiki
