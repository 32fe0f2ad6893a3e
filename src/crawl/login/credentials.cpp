#include "crawl/login/credentials.h"

#include <cstdlib>

#include "base/error.h"
#include "base/log.h"
#include "text/text_file.h"
#include "url/host.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kLongestLine = 16 << 10;

/// Visits the lines that are not blank, trimmed, each with its "FILE:LINE".
void for_each_line(const std::string& path,
                   const std::function<void(std::string_view, const std::string&)>& visit) {
  const std::string text = read_text_file(path);
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    const std::string place = fmt::format("{}:{}", path, ++number);
    if (line.size() > kLongestLine)
      fail_usage(
          fmt::format("{}: the line is over {} KiB, which no server takes", place, kLongestLine >> 10U),
          "Check the file.");
    if (!trim(line).empty()) visit(trim(line), place);
  }
}

std::string read_password(const LoginSettings& login, bool file_is_given) {
  const char* variable =
      std::getenv("WIKICRAWL_PASSWORD");  // NOLINT(concurrency-mt-unsafe): nothing sets any
  std::string password = variable != nullptr && !file_is_given ? variable : "";
  if (password.empty() && !login.password_file.empty()) {
    for_each_line(login.password_file, [&](std::string_view line, const std::string& place) {
      if (!password.empty())
        fail_usage(fmt::format("{}: a password file has one line, with the password alone", place));
      password = line;
    });
    if (password.empty())
      fail_usage(fmt::format("{} is empty", login.password_file), "Put the password on its first line.");
  }
  if (password.empty()) {
    fail_option("user", fmt::format("{} needs a password", login.user),
                "Put it in the environment variable WIKICRAWL_PASSWORD, or in a --password-file. --user '' "
                "goes on without a login.");
  }
  return password;
}

Strings read_headers(const std::string& path) {
  static constexpr ByteSet kInName("!#$%&'*+-.^_`|~", true);
  const Strings ours{"host", "user-agent", "accept-encoding", "content-length", "transfer-encoding"};
  Strings headers;
  for_each_line(path, [&](std::string_view line, const std::string& place) {
    if (line.starts_with('#')) return;
    const std::string_view name = trim(before(line, ":"));
    const std::string value = replace_all(trim(after(line, ":")), "\t", " ");
    if (name.empty() || kInName.span(name) < name.size() || value.empty() || !all_ascii(value) ||
        printable(value) != value)
      fail_usage(fmt::format("{}: this line is no header", place),
                 "Write it in ASCII, like 'Authorization: Bearer TOKEN'.");
    if (has(ours, ascii_lower(name)))
      fail_usage(fmt::format("{}: the crawler sets {} itself", place, name), "Remove the line.");
    headers.push_back(fmt::format("{}: {}", name, value));
  });
  if (headers.empty())
    fail_usage(fmt::format("{} has no header", path), "Write one like 'Authorization: Bearer TOKEN'.");
  return headers;
}

bool is_cookie_of(std::string_view host, std::string_view domain, bool covers_subdomains) {
  const std::string name = ascii_lower(domain.substr(domain.starts_with('.') ? 1 : 0));
  return host == name || ((covers_subdomains || domain.starts_with('.')) && host.ends_with("." + name));
}

/// Reads a cookie file. A browser's file has the cookies of every site, so only the wiki's are taken.
Strings read_cookies(const std::string& path, const std::string& host, std::int64_t unix_time) {
  constexpr std::string_view kHttpOnly = "#HttpOnly_";
  Strings cookies;
  bool has_expired = false;
  for_each_line(path, [&](std::string_view line, const std::string& place) {
    if (line.starts_with(kHttpOnly)) line.remove_prefix(kHttpOnly.size());
    if (line.starts_with('#')) return;
    // The domain, whether it covers subdomains, the path, whether it needs HTTPS, the expiry, the name, the
    // value.
    std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() == 6) cells.emplace_back();
    const auto expiry = cells.size() != 7 ? std::nullopt : cells[4].empty() ? 0 : parse_number(cells[4]);
    if (!expiry) {
      fail_usage(fmt::format(
                     "{}: this line is not in the Netscape format, which has 7 fields with tabs between them",
                     place),
                 "Export the cookies as cookies.txt.");
    }
    if (!is_cookie_of(host, cells[0], equals_ignoring_case(cells[1], "TRUE"))) return;
    if (*expiry > 0 && *expiry < static_cast<double>(unix_time)) {
      has_expired = true;
      return;
    }
    cookies.push_back(
        fmt::format("{}\t{}\t{}\t{}\t0\t{}\t{}", cells[0], cells[1], cells[2], cells[3], cells[5], cells[6]));
  });
  if (cookies.empty()) {
    fail_usage(
        fmt::format("{} has {} for {}", path, has_expired ? "only expired cookies" : "no cookie", host),
        "Log in with the browser, and export its cookies again.");
  }
  return cookies;
}

}  // namespace

Credentials read_credentials(const CrawlRecord& crawl, bool password_file_is_given, std::int64_t unix_time) {
  const LoginSettings& login = crawl.settings.login;
  if (login.user.empty() && !login.password_file.empty())
    fail_option("password-file", "needs a --user", "Add that.");
  if (!login.has_credentials()) return {};
  if (contains(login.user, ":") || printable(login.user) != login.user)
    fail_option("user", "takes a name alone",
                "Put the password in WIKICRAWL_PASSWORD, or in a --password-file.");
  const Url start = require_url(crawl.start_urls.front());
  if (start.scheme != "https" && !is_loopback(start.host) && !login.allows_plain_http) {
    fail_usage(
        fmt::format("{} is plain HTTP, so anyone on the way could read the credentials", start.origin()),
        "Start from its https:// address, or add --allow-plain-http on a network that you trust.");
  }

  Credentials credentials{start, login.user};
  if (!login.user.empty()) credentials.password = read_password(login, password_file_is_given);
  if (!login.header_file.empty()) credentials.headers = read_headers(login.header_file);
  if (!login.cookie_file.empty())
    credentials.cookies = read_cookies(login.cookie_file, start.host, unix_time);
  return credentials;
}

void warn_of_passwords_in(const Strings& urls) {
  for (const std::string& url : urls) {
    if (!contains(before(after(url, "//"), "/"), "@")) continue;
    log::warn(
        "the name and password in the URL of {} are not used, as others can see them in the process list. "
        "Give --user NAME, with the password in WIKICRAWL_PASSWORD.",
        require_url(url).authority());
  }
}

}  // namespace wikicrawl
