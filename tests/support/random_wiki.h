#pragma once

#include <map>
#include <random>
#include <set>

#include "support/world.h"

namespace wikicrawl::testing {

/// A random wiki at one origin, with a model of what a crawl of it must hold.
class RandomWiki {
 public:
  RandomWiki(std::string site_origin, std::mt19937& random);

  /// Edits, creates and deletes some pages.
  void change();
  [[nodiscard]] Reply serve(const Url& url) const;
  [[nodiscard]] static bool is_closed(const Url& url) { return url.path.starts_with("/wiki/closed"); }

  /// "URL text" for each page that links lead to from what the earlier calls reached.
  Strings expected_corpus();
  /// The pages among those that always fail.
  [[nodiscard]] std::size_t expected_failures() const;

  const std::string origin;
  double crawl_delay = 0;
  Strings outside_links;  ///< Of the start page.

 private:
  struct Page {
    enum class Kind : std::uint8_t { Article, Moved, Alias, Broken };

    Kind kind = Kind::Article;
    int revision = 1;
    Strings links;  ///< Of a redirect, its target.
  };

  std::size_t below(std::size_t bound) { return random_() % bound; }
  std::string any_title() { return titles_[below(titles_.size())]; }
  void add_page();
  [[nodiscard]] std::string text_of(const std::string& title) const;

  std::mt19937& random_;
  Strings titles_{"start"};
  std::map<std::string, Page> pages_{{"start", {}}};
  std::set<std::string> reached_{"start"};
};

}  // namespace wikicrawl::testing
