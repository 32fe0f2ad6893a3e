#include "exporting/records.h"

#include <cmath>

#include "corpus/store_filters.h"
#include "extract/version.h"
#include "model/accounting.h"
#include "store/record_format.h"

namespace wikicrawl {

Json page_json(const PageContent& page) {
  Json json = Json::object();
  json.set("url", page.url)
      .set("title", page.title)
      .set("description", page.description)
      .set("lang", page.lang)
      .set("namespace", page.namespace_id)
      .set("revision", page.revision)
      .set("fetched_at", page.fetched_at ? Json(iso_time(*page.fetched_at)) : Json())
      .set("source", name_of(page.source))
      .set("licence", Json::or_null(page.licence))
      .set("categories", page.categories)
      .set("text", page.text)
      .set("duplicate_of", page.duplicate_of);
  return json;
}

Json sections_json(const TextSections& sections) {
  return objects_of(sections, [](const TextSection& section, Json& item) {
    item.set("heading", section.heading).set("level", section.level).set("text", section.text);
  });
}

Json entry_json(const Entry& entry) {
  Json json = Json::object();
  json.set("word", entry.word)
      .set("lang", entry.lang)
      .set("lang_code", Json::or_null(entry.lang_code))
      .set("pos", entry.pos)
      .set("lemma", entry.lemma)
      .set("form_of", entry.form_of)
      .set("senses", objects_of(entry.senses,
                                [](const Sense& sense, Json& item) {
                                  item.set("gloss", sense.gloss)
                                      .set("labels", sense.labels)
                                      .set("tags", sense.tags)
                                      .set("examples", sense.examples);
                                }))
      .set("ipa", entry.ipa)
      .set("forms", entry.forms)
      .set("url", entry.url)
      .set("tags", entry.tags)
      .set("inflections", objects_of(entry.inflections,
                                     [](const Inflection& each, Json& item) {
                                       item.set("form", each.form).set("tags", each.tags);
                                     }))
      .set("pronunciations", objects_of(entry.pronunciations,
                                        [](const Pronunciation& each, Json& item) {
                                          item.set("ipa", each.ipa).set("accents", each.accents);
                                        }))
      .set("translations", objects_of(entry.translations,
                                      [](const Translation& each, Json& item) {
                                        item.set("lang_code", Json::or_null(each.lang_code))
                                            .set("lang", each.lang)
                                            .set("word", each.word)
                                            .set("sense", Json::or_null(each.sense));
                                      }))
      .set("relations", objects_of(entry.relations,
                                   [](const Relation& each, Json& item) {
                                     item.set("kind", each.kind).set("word", each.word);
                                   }))
      .set("etymology", Json::or_null(entry.etymology))
      .set("hyphenation", entry.hyphenation);
  return json;
}

Json extraction_json(const Article& article, const Strings& links) {
  Json entries = Json::array();
  for (const Entry& entry : article.entries) entries.push(entry_json(entry));
  Json json = page_json(article.page);
  json.set("links", links).set("entries", std::move(entries));
  return json;
}

const char* failure_state(const UrlRecord& record) {
  if (record.state == UrlState::Failed) return "failed";
  return record.state == UrlState::Gone ? "gone" : "missing";
}

Json missing_reasons_json(const Counters& counters) {
  Json reasons = Json::object();
  for (const auto& [reason, count] : counters.missing) reasons.set(name_of(reason), count);
  return reasons;
}

Json failure_json(const Snapshot& snapshot, const UrlRecord& record) {
  Json json = Json::object();
  json.set("url", record.url)
      .set("state", failure_state(record))
      .set("reason", record.reason)
      .set("missing", Json::or_null(name_of(why_missing(record))))
      .set("attempts", record.attempts)
      .set("linked_from", Json::or_null(snapshot.linking_page(record)));
  return json;
}

void add_verdict(const Status& status, Json& json) {
  const Counters& counters = status.counters;
  json.set("complete", status.is_complete())
      .set("why_incomplete", Json::or_null(status.why_incomplete))
      .set("coverage", status.coverage)
      .set("caveat", Json::or_null(status.caveat))
      .set("filters", filters_json(status.crawl.settings))
      .set("queued", counters.queued)
      .set("failed", counters.failed)
      .set("missing", counters.missing_pages())
      .set("missing_reasons", missing_reasons_json(counters))
      .set("behind", counters.behind)
      .set("held_pages", counters.held)
      .set("degraded_pages", status.degraded.count())
      .set("max_degraded_percent", status.degraded.max_percent)
      .set("unrendered_pages", counters.rendering.unrendered())
      .set("stale_pages", counters.stale_pages)
      .set("render_errors", counters.rendering.errors)
      .set("pages_needing_wikidata", counters.rendering.lacking_shared_data);
}

Json status_json(const Status& status) {
  const Counters& counters = status.counters;
  Json skipped = Json::object();
  for (const auto& [skip, count] : counters.skipped) skipped.set(name_of(skip), count);
  Json workers = Json::array();
  for (const WorkerRecord& worker : status.workers) {
    workers.push(std::move(Json::object()
                               .set("name", worker.name)
                               .set("sites", worker.groups.size())
                               .set("waiting", Json::or_null(worker.activity.waiting))
                               .set("lease_until", iso_time(static_cast<std::int64_t>(
                                                       worker.expires.time_since_epoch().count())))));
  }
  Json json = Json::object();
  json.set("state", status.state);
  add_verdict(status, json);
  json.set("pages", status.pages)
      .set("outside_pages", counters.outside_pages)
      .set("gone", counters.gone)
      .set("redirects", counters.redirects)
      .set("skipped", std::move(skipped))
      .set("requests", counters.requests)
      .set("rate_limited", counters.rate_limited)
      .set("interval_s", std::round(status.interval.count() * 1e6) / 1e6)
      .set("wait_s", std::ceil(status.wait.count()))
      .set("site_pages", status.site_pages)
      .set("notes", status.notes)
      .set("found_by", status.found_by)
      .set("extractor_version", kExtractorVersion)
      .set("outdated_pages", status.outdated_pages)
      .set("start_urls", status.crawl.start_urls)
      .set("pid", status.writer)
      .set("workers", std::move(workers));
  return json;
}

}  // namespace wikicrawl
