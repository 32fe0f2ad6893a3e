#pragma once

#include <map>
#include <set>

#include "base/json_writer.h"
#include "support/world.h"

namespace wikicrawl::testing {

/// A model of a MediaWiki whose pages use templates and modules, with its API, its dumps and its job queue.
class TemplateWiki {
 public:
  struct Page {
    std::string text;
    std::int64_t revision = 0;
    std::int64_t time = 0;
    std::int64_t touched = 0;
    std::optional<std::string> html{};  ///< It is served until a job or an edit drops it.
  };
  using Pages = std::map<std::string, Page>;

  /// It has the page "start".
  explicit TemplateWiki(World& world);

  // Each takes a second.
  void edit(const std::string& title, const std::string& text);
  void remove(const std::string& title);
  /// Brings back the last deleted revision, or with `is_partial` the one before it.
  void restore(const std::string& title, bool is_partial);
  void move(const std::string& from, const std::string& to, bool leaves_redirect);
  /// Renews up to `most` of the pages whose templates have changed.
  void run_jobs(std::size_t most = SIZE_MAX);
  void forget_changes() { changes_.clear(); }

  [[nodiscard]] const Pages& pages() const { return pages_; }
  [[nodiscard]] bool can_restore(const std::string& title) const {
    return !pages_.contains(title) && history_.contains(title);
  }
  [[nodiscard]] std::string dump() const;
  /// Each article's title, revision and text.
  [[nodiscard]] Strings truth() const;
  /// The same of a store.
  [[nodiscard]] static Strings corpus_of(const Store& store);

  /// Without faults.
  Reply serve(const Url& url);

  std::size_t batch_size = 7;
  /// Decides whether a response leaves out a page's text, or says that it is missing.
  std::function<bool()> loses_text;

 private:
  using Parameters = StringMap<std::string>;

  struct Change {
    std::int64_t time = 0;
    std::string title;
    std::string action;  ///< Empty for an edit.
    std::int64_t revision = 0;
    bool is_redirect = false;
    std::string target{};
  };

  void replace(const std::string& title, std::optional<Page> page);
  [[nodiscard]] std::set<std::string> included_by(const std::string& title) const;
  [[nodiscard]] Strings users_of(const std::string& title) const;
  [[nodiscard]] Json info_of(const std::string& title, Parameters& asked) const;
  [[nodiscard]] std::vector<std::pair<std::string, Json>> items_of(Parameters& asked) const;
  [[nodiscard]] Reply serve_api(const Url& url) const;
  Reply serve_page(const std::string& asked);

  World& world_;
  Pages pages_;
  std::map<std::string, std::vector<Page>> history_;
  std::vector<Change> changes_;
  std::set<std::string> jobs_;
  std::int64_t last_revision_ = 0;
};

}  // namespace wikicrawl::testing
