#include "support/site_faults.h"

#include <fmt/format.h>

#include <map>

#include "support/pages.h"

namespace wikicrawl::testing {
namespace {

constexpr std::size_t kWrongReplies = 13;

bool is_listing(const Url& url) { return url.path == "/w/api.php" || url.path == "/sitemap.xml"; }

}  // namespace

SiteFaults::SiteFaults(World& world, ApiWiki& wiki, std::mt19937& random)
    : world_(world), wiki_(wiki), random_(random) {
  constexpr std::array kMakers{&SiteFaults::page_fault,   &SiteFaults::page_fault, &SiteFaults::listing_fault,
                               &SiteFaults::robots_fault, &SiteFaults::outage,     &SiteFaults::stale_cache};
  for (auto count = 1 + (random() % 2); count > 0; --count)
    faults_.push_back((this->*kMakers.at(random() % kMakers.size()))());
  wiki.fault = [this](const Url& url) -> std::optional<Reply> {
    for (const Fault& fault : faults_) {
      if (auto reply = fault(url)) return reply;
    }
    return std::nullopt;
  };
}

std::function<bool()> SiteFaults::pattern() {
  const auto kind = random_() % 3;
  const auto first = random_() % 8;
  const auto last = first + (random_() % 40);
  return [=, this, number = 0U]() mutable {
    ++number;
    if (kind == 0) return number > first && number <= last + 1;
    return kind == 1 ? number % 2 == 0 : random_() % 5 == 0;
  };
}

Reply SiteFaults::wrong_reply(std::size_t kind, const Url& url) {
  const std::string half(
      before(WikiPage{std::string(after(url.path, "/wiki/")), "Half of the text"}.html(), " the text"));
  const std::array<Reply, kWrongReplies> replies{
      Reply{404},
      Reply{410},
      Reply{500},
      Reply{403},
      Reply{200},
      Reply{302, "", {{"location", "https://status.test/"}}},
      Reply{302, "", {{"location", "/wiki/start"}}},
      Reply{301, "", {{"location", fmt::format("/challenge/{:x}", random_())}}},
      wiki_.serve(require_url("https://wiki.test/wiki/start")),
      Reply{200, half, {{"content-length", "1"}}},
      Reply{200,
            half + "</div></div><b>Fatal error</b>: Out of memory in <b>a.php</b> on line <b>3</b>",
            {{"content-length", "1"}}},
      Reply{200, "<title>Just a moment...</title><p>Checking your browser."},
      Reply{200, "GIF89a", {{"content-type", "image/gif"}}}};
  return replies.at(kind);
}

SiteFaults::Fault SiteFaults::page_fault() {
  const std::size_t kind = random_() % kWrongReplies;
  names_.push_back(fmt::format("pages with reply {}", kind));
  return [=, this, is_hit = pattern()](const Url& url) {
    return url.path.starts_with("/wiki/p") && is_hit() ? std::optional(wrong_reply(kind, url)) : std::nullopt;
  };
}

SiteFaults::Fault SiteFaults::listing_fault() {
  const std::size_t kind = random_() % (kWrongReplies + 4);
  names_.push_back(fmt::format("listings with reply {}", kind));
  return [=, this, is_hit = pattern()](const Url& url) -> std::optional<Reply> {
    if (!is_listing(url) || !is_hit()) return std::nullopt;
    if (kind < kWrongReplies) return wrong_reply(kind, url);
    Reply reply = wiki_.serve(url);
    const std::string continuation(before(after(reply.body, R"("continue":{)"), "},"));
    // The statistics can show only a loss beyond their own error, and nothing counts the changes.
    const bool is_noticeable = contains(url.str(), "allpages") && !contains(url.str(), "from=") &&
                               wiki_.truth().size() > wiki_.batch_size + 3;
    if (kind % 2 == 0) reply.body.resize(reply.body.size() / 2);
    if (kind % 2 == 1 && is_noticeable)
      reply.body = replace_all(reply.body, R"("continue":{)" + continuation + "},", "");
    return reply;
  };
}

SiteFaults::Fault SiteFaults::robots_fault() {
  const std::size_t kind = random_() % (2 * kWrongReplies);
  names_.push_back(fmt::format("robots.txt with reply {}", kind));
  return [=, this](const Url& url) -> std::optional<Reply> {
    if (url.path != "/robots.txt") return std::nullopt;
    if (kind < kWrongReplies) return wrong_reply(kind, url);
    return Reply{200, fmt::format("{}\nUser-agent: *\nDisallow: /wiki/p{}", wiki_.robots, kind % 3)};
  };
}

SiteFaults::Fault SiteFaults::outage() {
  const std::size_t kind = random_() % kWrongReplies;
  const std::size_t first = world_.visits.size() + (random_() % 12);
  const std::size_t last = first + (random_() % 30);
  names_.push_back(fmt::format("the whole site with reply {}", kind));
  return [=, this](const Url& url) {
    return world_.visits.size() > first && world_.visits.size() <= last + 1
               ? std::optional(wrong_reply(kind, url))
               : std::nullopt;
  };
}

SiteFaults::Fault SiteFaults::stale_cache() {
  names_.emplace_back("a stale cache");
  std::map<std::string, Reply> cached;
  world_.request_headers.clear();
  for (const std::string& line : wiki_.truth()) {
    const std::string path = wiki_path(before(line, " "));
    cached[path] = wiki_.serve(require_url("https://wiki.test" + path));
  }
  // A sitemap announces no revision to compare with.
  if (!wiki_.has_api) cached.clear();
  return [cached](const Url& url) {
    return cached.contains(url.path) ? std::optional(cached.at(url.path)) : std::nullopt;
  };
}

}  // namespace wikicrawl::testing
