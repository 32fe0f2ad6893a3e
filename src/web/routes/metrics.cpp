#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "web/backend.h"
#include "web/routes/routes.h"
#include "wikicrawl/crawl.h"

namespace wikicrawl::web {
namespace {

using prometheus::ClientMetric;
using prometheus::MetricFamily;
using prometheus::MetricType;

template <typename Number>
ClientMetric sample_of(Number value, std::vector<ClientMetric::Label> labels = {}) {
  ClientMetric sample;
  sample.label = std::move(labels);
  sample.counter.value = sample.gauge.value = static_cast<double>(value);
  return sample;
}

template <typename Number>
MetricFamily single(const std::string& name, const char* help, Number value) {
  return {"wikicrawl_" + name,
          help,
          name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge,
          {sample_of(value)}};
}

MetricFamily histogram(const std::string& name, const char* help, const Latencies& latencies) {
  ClientMetric sample;
  for (std::size_t i = 0; i <= Latencies::kBounds.size(); ++i) {
    sample.histogram.sample_count += i < latencies.counts.size() ? latencies.counts[i] : 0;
    sample.histogram.bucket.push_back(
        {sample.histogram.sample_count, i < Latencies::kBounds.size() ? Latencies::kBounds.at(i) : kNever});
  }
  sample.histogram.sample_sum = latencies.sum.count();
  return {"wikicrawl_" + name + "_duration_seconds", help, MetricType::Histogram, {sample}};
}

}  // namespace

Reply metrics_route(Backend& backend, const Parameters& /*parameters*/) {
  const Activity activity = backend.corpus().activity();
  const CorpusStatus& status = activity.status;
  MetricFamily requests{"wikicrawl_requests_total",
                        "Finished requests by HTTP status; error where no complete response arrived.",
                        MetricType::Counter,
                        {}};
  for (const auto& [code, count] : activity.traffic.answers)
    requests.metric.push_back(sample_of(count, {{"status", code == 0 ? "error" : std::to_string(code)}}));
  const std::vector<MetricFamily> families{
      requests,
      single("rate_limited_total", "Times that a site asked for a pause.", status.rate_limited),
      single("running", "1 while a process is writing to the store.", status.state == "running"),
      single("pages", "Articles stored.", status.pages),
      single("failed_pages", "Pages given up.", status.given_up),
      single("queue_length", "URLs waiting.", status.queued),
      single("interval_seconds", "The current interval between requests, of the slowest site.",
             status.interval_s),
      single("unresponsive_hosts", "Sites that are down, and outside hosts given up in the latest run.",
             activity.unresponsive),
      histogram("fetch", "From the start of a request to the end of its response.", activity.traffic.fetch),
      histogram("parse", "Parsing one page.", activity.traffic.parse),
      histogram("commit", "One transaction of the crawl.", activity.traffic.commit),
      histogram("search", "One search that missed this server's cache.", backend.search_latencies())};
  return {"text/plain; version=0.0.4; charset=utf-8", prometheus::TextSerializer().Serialize(families)};
}

}  // namespace wikicrawl::web
