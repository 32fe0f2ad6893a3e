#include "exporting/opensearch.h"

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/error.h"
#include "base/log.h"
#include "exporting/records.h"
#include "http/service_client.h"
#include "store/record_format.h"

namespace wikicrawl {
namespace {

using JsonValue = nlohmann::json;

constexpr std::size_t kItemsInABatch = 1000;
constexpr std::size_t kBytesInABatch = 5 << 20;
constexpr int kMostTries = 10;
constexpr const char* kMapping = R"({"mappings":{"dynamic":false,"properties":{
  "url":{"type":"keyword"},"title":{"type":"text","fields":{"exact":{"type":"keyword","ignore_above":512}}},
  "description":{"type":"text"},"text":{"type":"text"},"lang":{"type":"keyword"},"entry_langs":{"type":"keyword"},
  "namespace":{"type":"integer"},"revision":{"type":"long"},"fetched_at":{"type":"date"},"source":{"type":"keyword"},
  "licence":{"type":"keyword","ignore_above":2048},"categories":{"type":"keyword","ignore_above":512},
  "page_id":{"type":"long"},"edited_at":{"type":"date"},"wikidata_id":{"type":"keyword"},"has_math":{"type":"boolean"}}}})";

/// Writes the line that begins a bulk item. Its id is a hash, as a URL can exceed the 512-byte limit on ids.
std::string action(const char* verb, const std::string& url, const std::string& index) {
  Json target = Json::object();
  if (!index.empty()) target.set("_index", index);
  target.set("_id", sha1_base32(url));
  return Json::object().set(verb, std::move(target)).compact() + "\n";
}

std::string index_item(const Snapshot& snapshot, const PageHead& head, const std::string& index) {
  Strings languages;
  for_each_headword(head, [&](const Headword& headword) { add_once(languages, headword.lang_code); });
  Json document = page_json(to_public(snapshot.structured_article(head)));
  for (const char* field : {"duplicate_of", "redirects"})
    document.erase(field);  // They can change while the page does not.
  return action("index", head.url, index) + document.set("entry_langs", languages).compact() + "\n";
}

std::string from_environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return std::string(trim(value != nullptr ? value : ""));
}

ServiceClient::Options client_options(const OpenSearchTarget& target) {
  const std::string key = from_environment("OPENSEARCH_API_KEY");
  if (printable(key) != key) fail_usage("OPENSEARCH_API_KEY has a control code in it", "Set it again.");
  return {from_environment("OPENSEARCH_USER"), from_environment("OPENSEARCH_PASSWORD"),
          key.empty() ? Strings{} : Strings{"Authorization: ApiKey " + key}, target.ca_file};
}

std::string reason_in(const JsonValue& answer) {
  const JsonValue error = answer.is_object() ? answer.value("error", JsonValue()) : JsonValue();
  const std::string reason = error.is_object()
                                 ? error.value("type", "") + ": " + error.value("reason", JsonValue()).dump()
                                 : error.dump();
  return error.is_null() ? "no reason given" : reason.substr(0, 500);
}

bool is_busy(int status) { return status == 429 || status == 502 || status == 503 || status == 504; }

class Updater {
 public:
  Updater(const Snapshot& snapshot, const OpenSearchTarget& target)
      : snapshot_(snapshot), target_(target), client_(client_options(target)) {}

  std::uint64_t run(bool rebuild, const std::function<void(std::uint64_t)>& on_progress) {
    if (rebuild) ask("DELETE", "", "", 404);
    const std::uint64_t known = prepare_index();
    std::uint64_t reached = known;
    std::size_t bytes = 0;
    snapshot_.for_each_change(known, [&](std::uint64_t change, UrlId id) {
      const std::optional<PageHead> head = snapshot_.page_of(id);
      const bool is_shown = head && snapshot_.filter().shows(*head);
      // A page may have left its category.
      if (is_shown || (!is_new_ && (!head || snapshot_.filter().shows_site(*head)))) {
        const std::string url = head ? head->url : snapshot_.url(id).url;
        items_.push_back({url, is_shown ? index_item(snapshot_, *head, "") : action("delete", url, "")});
        bytes += items_.back().lines.size();
      }
      reached = change;
      if (items_.size() < kItemsInABatch && bytes < kBytesInABatch) return true;
      send_items();
      note_progress(reached);
      bytes = 0;
      on_progress(indexed_ + deleted_);
      return true;
    });
    if (reached != known) {
      send_items();
      note_progress(reached);
      ask("POST", "/_refresh");
    }
    log::info("{} is up to date: {} sent, {} deleted.", target_.url.str(), counted(indexed_, "page"),
              with_commas(deleted_));
    return indexed_ + deleted_;
  }

 private:
  struct Item {
    std::string url;
    std::string lines;
  };

  /// Returns the last change that the index has received.
  std::uint64_t prepare_index() {
    const JsonValue mappings = ask("GET", "/_mapping", "", 404);
    is_new_ = mappings.is_null();
    if (is_new_) ask("PUT", "", kMapping);
    if (!is_new_ && !mappings.empty())
      meta_ = mappings.front().value("/mappings/_meta"_json_pointer, JsonValue::object());
    if (!meta_.contains("wikicrawl")) {
      note_progress(0);
      return 0;
    }
    const auto change = meta_["wikicrawl"].value("change", std::uint64_t{0});
    if (meta_["wikicrawl"].value("store", "") != snapshot_.identity() ||
        change > snapshot_.counters().last_change) {
      fail(fmt::format("{} was filled from another store, or from a later state of this one",
                       target_.url.str()),
           "Name another index, or replace it with 'wikicrawl export opensearch --rebuild'.");
    }
    return change;
  }

  void note_progress(std::uint64_t change) {
    meta_["wikicrawl"] = {{"store", snapshot_.identity()}, {"change", change}};
    ask("PUT", "/_mapping", JsonValue{{"_meta", meta_}}.dump());
  }

  void back_off(int tries, const std::string& cause) const {
    if (tries == kMostTries)
      fail(fmt::format("{} stays busy or down ({})", target_.url.origin(), cause),
           "Run the command again later; it resumes where it stopped.");
    const Seconds pause(std::min(0.25 * (1U << static_cast<unsigned>(tries)), 60.0));
    log::info("{}: {}; waiting {}", target_.url.origin(), cause, format_duration(pause));
    std::this_thread::sleep_for(pause);
  }

  /// Returns null if the response has the status `tolerated`.
  JsonValue ask(const char* method, const std::string& path, std::string_view body = "",
                int tolerated = 200) {
    Url url = target_.url;
    url.path += path;
    for (int tries = 1;; ++tries) {
      const Response response =
          client_.send(method, url, path == "/_bulk" ? "application/x-ndjson" : "application/json", body);
      if (response.error != FetchError::None && !has_answered_)
        fail(fmt::format("cannot reach {}: {}", url.origin(), response.error_text),
             "Check --url, and that the server is running.");
      has_answered_ = true;
      if (response.error != FetchError::None || is_busy(response.status)) {
        back_off(tries, response.summary());
        continue;
      }
      JsonValue answer = JsonValue::parse(response.body, nullptr, false);
      if (response.is_success() && answer.is_object()) return answer;
      if (response.status == tolerated && !response.is_success()) return {};
      if (response.status == 401 || response.status == 403)
        fail(fmt::format("{} refuses access ({})", url.origin(), response.summary()),
             "Check OPENSEARCH_USER and OPENSEARCH_PASSWORD, or OPENSEARCH_API_KEY.");
      fail(fmt::format("{} {} gave {} ({})", method, url.str(), response.summary(), reason_in(answer)),
           "Check that --url names an OpenSearch or Elasticsearch index.");
    }
  }

  void send_items() {
    for (int tries = 1; !items_.empty(); ++tries) {
      std::string body;
      for (const Item& item : items_) body += item.lines;
      const JsonValue results = ask("POST", "/_bulk", body).value("items", JsonValue::array());
      if (results.size() != items_.size())
        fail(fmt::format("{} returned results for {} of {} items", target_.url.str(), results.size(),
                         items_.size()),
             "Check its log.");
      std::vector<Item> again;
      for (std::size_t i = 0; i < items_.size(); ++i) {
        const bool deletes = results[i].contains("delete");
        const JsonValue& result = results[i].at(deletes ? "delete" : "index");
        const int status = result.value("status", 0);
        if (is_busy(status)) {
          again.push_back(std::move(items_[i]));
        } else if (status == 200 || status == 201) {
          ++(deletes ? deleted_ : indexed_);
        } else if (status != 404 || !deletes || result.contains("error")) {
          fail(fmt::format("{} refused the page {} with status {} ({})", target_.url.str(), items_[i].url,
                           status, reason_in(result)),
               "Fix that, and run the command again.");
        }
      }
      if (again.size() < items_.size()) tries = 1;
      items_ = std::move(again);
      if (!items_.empty()) back_off(tries, counted(items_.size(), "item") + " turned away");
    }
  }

  const Snapshot& snapshot_;
  const OpenSearchTarget& target_;
  ServiceClient client_;
  JsonValue meta_ = JsonValue::object();
  std::vector<Item> items_;
  bool is_new_ = false;
  bool has_answered_ = false;
  std::uint64_t indexed_ = 0;
  std::uint64_t deleted_ = 0;
};

}  // namespace

OpenSearchTarget::OpenSearchTarget(std::string_view text, std::string certificates)
    : ca_file(std::move(certificates)) {
  // Do not echo the text, as it may contain a password.
  if (contains(text, "@"))
    fail_option("url", "has credentials in it", "Put them in OPENSEARCH_USER and OPENSEARCH_PASSWORD.");
  url = Url::parse(text).value_or(Url{});
  if (url.path.ends_with('/')) url.path.pop_back();
  index = url.path.substr(url.path.rfind('/') + 1);
  static constexpr ByteSet kInAName("-_.", true);
  if (index.empty() || url.query || !is_alnum(index[0]) || index != ascii_lower(index) ||
      kInAName.span(index) < index.size())
    fail_option(
        "url", "names no index",
        "Write it like http://127.0.0.1:9200/wiki, with a name of lower-case letters, digits, - and _.");
}

std::uint64_t write_bulk_file(const Snapshot& snapshot, const std::string& index, Output& output) {
  std::uint64_t count = 0;
  snapshot.for_each_page([&](const PageHead& head) {
    output.write(index_item(snapshot, head, index));
    ++count;
  });
  return count;
}

std::uint64_t update_opensearch(const Snapshot& snapshot, const OpenSearchTarget& target, bool rebuild,
                                const std::function<void(std::uint64_t)>& on_progress) {
  try {
    return Updater(snapshot, target).run(rebuild, on_progress);
  } catch (const JsonValue::exception& error) {
    fail(fmt::format("{} does not respond like OpenSearch ({})", target.url.str(), error.what()),
         "Check --url.");
  }
}

}  // namespace wikicrawl
