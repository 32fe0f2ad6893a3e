#pragma once

#include "crawl/login/credentials.h"
#include "engines/login.h"

namespace wikicrawl {

/// One try to get in. It requests the start page, which shows the wiki's engine and whether the credentials
/// already open it, and then goes through that engine's login if there is a need.
class LoginAttempt {
 public:
  /// Prepares a login. Unless `is_eager`, the password goes to the wiki only if the start page asks for it.
  LoginAttempt(const Credentials& credentials, bool is_eager)
      : credentials_(credentials), is_eager_(is_eager), url_(credentials.start.value()) {}

  [[nodiscard]] Request request() const {
    return login_ ? login_->request() : Request{.url = url_, .html_only = true};
  }
  LoginReply take(const Response& response);

  /// Returns the engine's part, or null if it has not come to that.
  [[nodiscard]] const WikiLogin* login() const { return login_.get(); }

 private:
  LoginReply take_redirect(const Response& response);
  LoginReply take_start_page(const Response& response);

  const Credentials& credentials_;
  bool is_eager_;
  Url url_;
  int redirects_ = 0;
  std::unique_ptr<WikiLogin> login_;
};

}  // namespace wikicrawl
