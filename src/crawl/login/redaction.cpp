#include "crawl/login/redaction.h"

#include "engines/sitemap.h"

namespace wikicrawl {
namespace {

constexpr std::string_view kRedacted = "redacted";

bool could_be_a_word(std::string_view secret) {
  constexpr std::size_t kShortestSecret = 10;
  constexpr std::size_t kLongestWord = 24;
  const bool is_mixed = std::ranges::any_of(secret, is_digit) && std::ranges::any_of(secret, is_alpha);
  return secret.size() < (is_mixed ? kShortestSecret : kLongestWord);
}

/// MediaWiki and DokuWiki give a logged-in reader these, each as a long hexadecimal number after its name.
void add_form_tokens(std::string_view body, Strings& secrets) {
  static constexpr ByteSet kHex("0123456789abcdef");
  constexpr std::size_t kShortestToken = 32;
  constexpr std::size_t kLongestGap = 16;
  for (const char* name : {"csrfToken", "editToken", "watchToken", "patrolToken", "sectok"}) {
    for (std::string_view rest = after(body, name); !rest.empty(); rest = after(rest, name)) {
      for (std::size_t gap = 1; gap < std::min(kLongestGap, rest.size()); ++gap) {
        const std::size_t size = kHex.span(rest.substr(gap));
        if (size < kShortestToken) continue;
        add_once(secrets, rest.substr(gap, size));
        break;
      }
    }
  }
}

}  // namespace

void redact(Response& response, Strings secrets) {
  constexpr std::size_t kMostSecrets = 200;
  Inflated body = response.decoded_body(kMaxSitemapBytes);
  std::erase_if(secrets, could_be_a_word);
  add_form_tokens(body.bytes, secrets);
  secrets.resize(std::min(secrets.size(), kMostSecrets));

  bool has_changed = false;
  for (const std::string& secret : secrets) {
    for (Header& header : response.headers) header.value = replace_all(header.value, secret, kRedacted);
    if (body.status != Inflated::Status::Ok || !contains(body.bytes, secret)) continue;
    body.bytes = replace_all(body.bytes, secret, kRedacted);
    has_changed = true;
  }
  if (!has_changed) return;
  // A length or a gzip stream had shown that the body is whole, and the new length goes on showing it.
  const auto describes_body = [](const Header& header) {
    return header.name == "content-encoding" || header.name == "content-length";
  };
  if (std::erase_if(response.headers, describes_body) > 0)
    response.headers.push_back({"content-length", std::to_string(body.bytes.size())});
  response.body = std::move(body.bytes);
}

}  // namespace wikicrawl
