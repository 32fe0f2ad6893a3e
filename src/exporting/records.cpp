#include "exporting/records.h"

#include <cmath>

#include "base/clock.h"
#include "base/strings.h"

namespace wikicrawl {

namespace {

Json counts_json(const std::vector<ReasonCount>& counts) {
  Json json = Json::object();
  for (const auto& [reason, count] : counts) json.set(reason, count);
  return json;
}

Json filters_json(const std::vector<StoreFilter>& filters) {
  Json json = Json::object();
  for (const auto& [option, values] : filters) {
    const bool has_one_value = option == "only-lang" || option == "max-depth";
    json.set(replace_all(option, "-", "_"), has_one_value ? Json(values.at(0)) : Json(values));
  }
  return json;
}

}  // namespace

Json page_json(const Page& page) {
  Json json = Json::object();
  json.set("url", page.url)
      .set("title", page.title)
      .set("description", page.description)
      .set("lang", page.lang)
      .set("namespace", page.namespace_id)
      .set("revision", page.revision)
      .set("fetched_at", page.fetched_at ? Json(iso_time(*page.fetched_at)) : Json())
      .set("source", page.source)
      .set("licence", Json::or_null(page.licence))
      .set("categories", page.categories)
      .set("text", page.text)
      .set("duplicate_of", page.duplicate_of)
      .set("page_id", page.page_id)
      .set("edited_at", page.edited_at ? Json(iso_time(*page.edited_at)) : Json())
      .set("wikidata_id", Json::or_null(page.wikidata_id))
      .set("redirects", page.redirects)
      .set("infoboxes", infoboxes_json(page.infoboxes))
      .set("has_math", page.has_math);
  return json;
}

Json infoboxes_json(const std::vector<Infobox>& infoboxes) {
  return objects_of(infoboxes, [](const Infobox& box, Json& json) {
    json.set("title", box.title)
        .set("fields", objects_of(box.fields, [](const Infobox::Field& field, Json& item) {
               item.set("name", field.name).set("value", field.value);
             }));
  });
}

Json chunk_json(const Chunk& chunk) {
  Json json = Json::object();
  json.set("id", chunk.id)
      .set("page_id", chunk.page_id)
      .set("title", chunk.title)
      .set("url", chunk.url)
      .set("headings", chunk.headings)
      .set("text", chunk.text)
      .set("hash", chunk.hash);
  return json;
}

Json extraction_json(const Extraction& extraction) {
  Json entries = Json::array();
  for (const Entry& entry : extraction.entries) entries.push(entry_json(entry));
  Json json = page_json(extraction.page);
  json.set("links", extraction.links).set("entries", std::move(entries));
  return json;
}

Json failure_json(const Failure& failure) {
  Json json = Json::object();
  json.set("url", failure.url)
      .set("state", failure.state)
      .set("reason", failure.reason)
      .set("missing", Json::or_null(failure.missing))
      .set("attempts", failure.attempts)
      .set("linked_from", Json::or_null(failure.linked_from));
  return json;
}

Json search_json(const SearchResult& result) {
  Json hits = Json::array();
  for (const SearchHit& hit : result.hits) {
    hits.push(std::move(Json::object()
                            .set("url", hit.url)
                            .set("title", hit.title)
                            .set("snippet", join(hit.snippet, ""))
                            .set("score", std::round(hit.score * 1e4) / 1e4)
                            .set("snippet_parts", hit.snippet)));
  }
  Json json = Json::object();
  json.set("total", result.total)
      .set("total_is_exact", result.total_is_exact)
      .set("results", std::move(hits));
  return json;
}

Json linked_pages_json(const std::vector<LinkedPage>& pages) {
  return objects_of(pages, [](const LinkedPage& page, Json& item) {
    item.set("url", page.url).set("title", Json::or_null(page.title)).set("kind", page.kind);
  });
}

void add_verdict(const CorpusStatus& status, Json& json) {
  json.set("complete", status.complete)
      .set("why_incomplete", Json::or_null(status.why_incomplete))
      .set("coverage", status.coverage)
      .set("caveat", Json::or_null(status.caveat))
      .set("filters", filters_json(status.filters))
      .set("queued", status.queued)
      .set("failed", status.given_up)
      .set("missing", status.missing)
      .set("missing_reasons", counts_json(status.missing_reasons))
      .set("behind", status.behind)
      .set("held_pages", status.held_pages)
      .set("degraded_pages", status.degraded_pages)
      .set("max_degraded_percent", status.max_degraded_percent)
      .set("unrendered_pages", status.unrendered_pages)
      .set("stale_pages", status.stale_pages)
      .set("render_errors", status.render_errors)
      .set("pages_needing_wikidata", status.pages_needing_wikidata);
}

Json status_json(const CorpusStatus& status) {
  Json json = Json::object();
  json.set("state", status.state);
  add_verdict(status, json);
  json.set("pages", status.pages)
      .set("outside_pages", status.outside_pages)
      .set("gone", status.gone)
      .set("redirects", status.redirects)
      .set("skipped", counts_json(status.skipped))
      .set("requests", status.requests)
      .set("rate_limited", status.rate_limited)
      .set("interval_s", std::round(status.interval_s * 1e6) / 1e6)
      .set("wait_s", std::ceil(status.wait_s))
      .set("site_pages", status.site_pages)
      .set("notes", status.notes)
      .set("found_by", status.found_by)
      .set("extractor_version", status.extractor_version)
      .set("outdated_pages", status.outdated_pages)
      .set("start_urls", status.start_urls)
      .set("pid", status.pid)
      .set("workers", objects_of(status.workers, [](const WorkerStatus& worker, Json& item) {
             item.set("name", worker.name)
                 .set("sites", worker.sites)
                 .set("waiting", Json::or_null(worker.waiting))
                 .set("lease_until", iso_time(worker.lease_until));
           }));
  return json;
}

}  // namespace wikicrawl
