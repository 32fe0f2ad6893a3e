#include "crawl/explain.h"

#include "base/error.h"
#include "base/files.h"
#include "base/json_writer.h"
#include "cli/commands/commands.h"
#include "cli/crawl_flags.h"
#include "crawl/settings.h"
#include "text/charset.h"

namespace wikicrawl::cli {
namespace {

const char* state_name(const std::optional<UrlRecord>& record) {
  constexpr std::array kNames{"queued", "stored", "redirect", "skipped", "gone",
                              "failed", "read",   "missing",  "wanted",  "held"};
  return record ? kNames.at(static_cast<std::size_t>(record->state)) : "unseen";
}

std::string fate_of(const UrlRecord& record) {
  std::string fate = state_name(record);
  if (record.attempts > 0 && record.state != UrlState::Stored)
    fate += " after " + counted(record.attempts, "attempt");
  return record.reason.empty() ? fate : fate + ": " + record.reason;
}

std::string history_of(const UrlFindings& explanation) {
  if (!explanation.record) return "no crawled page links to it";
  if (explanation.redirect_target)
    return fmt::format("it redirects to {} ({})", explanation.redirect_target->url,
                       fate_of(*explanation.redirect_target));
  const std::string fate = fate_of(*explanation.record);
  return explanation.duplicate_of ? fate + ", with the same text as " + *explanation.duplicate_of : fate;
}

std::optional<std::uint32_t> depth_of(const UrlFindings& explanation) {
  return explanation.record ? explanation.record->depth.links_from_start() : std::nullopt;
}

Json as_json(const UrlFindings& explanation) {
  Json json = Json::object();
  json.set("url", explanation.url)
      .set("allowed", explanation.allowed)
      .set("reason", explanation.reason)
      .set("robots", explanation.robots)
      .set("state", state_name(explanation.record))
      .set("history", history_of(explanation))
      .set("depth", depth_of(explanation))
      .set("linked_from", Json::or_null(explanation.linked_from))
      .set("redirects_to", explanation.redirect_target ? Json(explanation.redirect_target->url) : Json());
  return json;
}

void write_text(const UrlFindings& explanation, Output& output) {
  const auto row = [&](std::string_view name, const std::string& value) {
    output.write_line(printable(fmt::format("{:13}{}", name, value)));
  };
  row("URL", explanation.url);
  row("Allowed", (explanation.allowed ? "yes: " : "no: ") + explanation.reason);
  row("robots.txt", explanation.robots);
  row("So far", history_of(explanation));
  if (const auto depth = depth_of(explanation)) row("Depth", std::to_string(*depth));
  if (!explanation.linked_from.empty()) row("Linked from", explanation.linked_from);
}

int run_explain(const Arguments& arguments) {
  const auto text = arguments.text("address");
  if (!text) fail_usage("explain needs a URL", "Run 'wikicrawl explain URL'.");
  const Url url = Url::parse(*text).value_or(require_url(*text));
  std::optional<std::string> robots;
  if (const auto path = arguments.text("robots")) robots = read_file(*path);

  const std::string location = store_location(arguments);
  const auto store = store_exists(location) ? open_store(location, Access::Read) : nullptr;
  const auto snapshot = store ? store->snapshot() : nullptr;
  const CrawlSettings settings =
      with_options(snapshot ? snapshot->crawl().settings : CrawlSettings{}, read_crawl_flags(arguments));
  const UrlFindings explanation = explain_url(url, snapshot.get(), settings, robots);

  Output output(output_path(arguments));
  if (arguments.flag("json")) {
    output.write_line(as_json(explanation).compact());
  } else {
    write_text(explanation, output);
  }
  output.finish();
  return kExitDone;
}

}  // namespace

Command explain_command() {
  std::vector<Option> options{
      {"robots", "FILE", "A copy of the site's robots.txt, in place of the stored one"},
      json_option(),
      output_option()};
  for (const Option& option : crawl_flags()) {
    if (has(Strings{"agent", "contact", "include", "exclude", "namespace", "max-depth", "allow-api"},
            option.name))
      options.push_back(option);
  }
  return {"explain",
          "Say whether a URL would be fetched, which rule decides, and what happened to it",
          {"address", "URL", ""},
          options,
          {"wikicrawl explain https://en.wiktionary.org/wiki/Talk:seed",
           "wikicrawl explain https://example.org/w/api.php --robots robots.txt --json"},
          run_explain};
}

}  // namespace wikicrawl::cli
