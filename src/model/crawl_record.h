#pragma once

#include "base/clock.h"
#include "base/strings.h"
#include "model/wiki.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl {

struct ScopeSettings {
  std::uint32_t max_depth = kNoDepthLimit;
  Strings include;
  Strings exclude;
  Strings prefer;
  std::vector<int> namespaces{0};
  LinkScope links = LinkScope::Internal;
  std::uint32_t external_depth = 1;
  Strings namespace_names;  ///< Further namespaces; see wanted_namespaces().
  bool operator==(const ScopeSettings&) const = default;
};

/// Where the credentials are. The store never holds a secret itself.
struct LoginSettings {
  std::string user;
  std::string password_file;
  std::string header_file;
  std::string cookie_file;
  bool allows_plain_http = false;

  [[nodiscard]] bool has_credentials() const {
    return !user.empty() || !header_file.empty() || !cookie_file.empty();
  }
  bool operator==(const LoginSettings&) const = default;
};

/// What `--resume` remembers.
struct CrawlSettings {
  std::string contact;
  std::string agent = "wikicrawl";
  std::string ca_file;
  Seconds min_interval{0.2};
  Seconds max_interval{60};
  std::uint32_t concurrency = 4;
  Seconds timeout{30};
  std::uint32_t max_attempts = 5;
  Seconds give_up_after{kNever};
  ScopeSettings scope;
  std::string only_lang;
  Strings categories;
  bool allow_api = false;
  bool fetches_wikitext = false;
  bool includes_noindex = false;
  std::string variant;
  LoginSettings login;
  std::optional<double> max_degraded_percent;
  std::int64_t min_edit_age = 0;  ///< In seconds.
  bool operator==(const CrawlSettings&) const = default;
};

/// Returns the namespaces and categories that a listing must cover. A listing of another subject does not
/// count.
std::string listing_subject(const CrawlSettings& settings);

struct CrawlRecord {
  Strings start_urls;
  Strings sites;  ///< The authorities of the start URLs, and of where they redirect.
  CrawlSettings settings;
  Wikis wikis;
  std::string blocked;  ///< Why a site's refusal ended the last run; else empty.
  // The sites that have responded, by the kind of address that they first responded from.
  Strings public_sites;
  Strings private_sites;
};

struct RobotsRecord {
  std::string text;
};

}  // namespace wikicrawl
