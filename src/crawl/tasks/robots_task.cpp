#include "crawl/tasks/robots_task.h"

#include "base/strings.h"
#include "robots/robots_txt.h"
#include "url/host.h"

namespace wikicrawl {

RobotsTask::Result RobotsTask::interpret(const Response& response) const {
  constexpr int kMaxRedirects = 5;
  // Only the start of an oversized file is read anyway.
  const bool has_its_start =
      response.error == FetchError::TooLarge && !response.body.empty() && !response.is_compressed();
  if ((response.error != FetchError::None && !has_its_start) || response.status == 429 ||
      response.status >= 500)
    return Failure{response.summary()};

  if (const auto target = url.resolve(response.header("location"));
      response.is_redirect() && target && redirects < kMaxRedirects) {
    // A loopback crawl's settings are not polite enough for a public host, and a public host must not reach
    // into this machine.
    if (is_loopback(target->host) != is_loopback(subject.host))
      return Failure{"a redirect to " + target->str()};
    return Redirect{*target};
  }

  Inflated body = response.is_success() ? response.decoded_body() : Inflated{};
  if (body.status != Inflated::Status::Ok) return Failure{"its gzip stream is damaged or too large"};
  if (body.bytes.size() > RobotsTxt::kMaxBytes) body.bytes.resize(RobotsTxt::kMaxBytes + 1);
  const std::string lower = ascii_lower(body.bytes);
  const bool is_markup = contains(lower, "<html") || contains(lower, "<title") ||
                         contains(lower, "<script") || contains(lower, "<body") ||
                         trim(lower).starts_with('<');
  if (RobotsTxt(body.bytes, "").has_directives()) return Rules{std::move(body.bytes)};
  return NoRules{response.is_success() ? !is_markup : response.status == 404 || response.status == 410};
}

}  // namespace wikicrawl
