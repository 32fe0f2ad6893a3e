#pragma once

#include <map>
#include <string>
#include <vector>

#include "support/world.h"

namespace wikicrawl::testing {

/// A small model of a MediaWiki with its Action API, served in a World.
class ApiWiki {
 public:
  /// It has the page "start", and "p0" to "p7", which nothing links to.
  explicit ApiWiki(World& world);

  void edit(const std::string& title);
  void remove(const std::string& title);
  /// Deletes it with no entry in the log.
  void suppress(const std::string& title) { pages_.erase(title); }
  void restore(const std::string& title);
  void move(const std::string& from, const std::string& to, bool leave_redirect);
  void forget_changes() { changes_.clear(); }

  /// Without faults.
  [[nodiscard]] Reply serve(const Url& url) const;
  /// Its pages as an XML dump.
  [[nodiscard]] std::string dump() const;
  /// What a crawl must hold: each page's title and text.
  [[nodiscard]] Strings truth() const;
  /// What the store holds, in the same form.
  [[nodiscard]] Strings stored() const;

  bool has_api = true;
  std::size_t batch_size = 3;
  bool drops_continuation = false;  ///< Of the list of all pages.
  std::string robots;
  std::map<std::string, Strings> categories;
  /// Answers first, for faults.
  std::function<std::optional<Reply>(const Url&)> fault;

 private:
  struct Article {
    int revision = 0;
    std::int64_t touched = 0;
    std::string redirect;
  };
  struct Change {
    std::int64_t time;
    std::string list;
    std::string json;
  };

  [[nodiscard]] Reply serve_api(const Url& url) const;
  [[nodiscard]] Strings items_of(StringMap<std::string>& asked) const;
  void log(const std::string& type, const std::string& title, const std::string& target = "");

  World& world_;
  std::map<std::string, Article> pages_;
  std::map<std::string, Article> deleted_;
  std::vector<Change> changes_;
  int last_revision_ = 0;
};

}  // namespace wikicrawl::testing
