#include <nlohmann/json.hpp>

#include "base/error.h"
#include "importing/formats.h"

namespace wikicrawl {
namespace {

using nlohmann::json;

class Enterprise final : public ImportFormat {
 public:
  explicit Enterprise(ByteBuffer& input) : input_(input) {}

  [[nodiscard]] Provenance source() const override { return Provenance::Enterprise; }

  std::optional<std::string> next_record() override {
    while (input_.want(1)) {
      const std::size_t end = input_.find("\n", kMaxRecordBytes);
      const std::string_view line = input_.view().substr(0, end);
      if (line.size() > kMaxRecordBytes)
        fail_limit(fmt::format("a line is over {} MiB", kMaxRecordBytes >> 20U));
      std::string record(trim(line));
      input_.take(std::min(line.size() + 1, input_.view().size()));
      if (!record.empty()) return record;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override try {
    constexpr int kDeepest = 16;
    const json article =
        json::parse(record, [](int depth, json::parse_event_t, json&) { return depth < kDeepest; });
    ImportedPage page;
    page.url = article.at("url");
    page.title = mediawiki::normalise_title(article.at("name").get<std::string>());
    page.revision = article.value("/version/identifier"_json_pointer, std::int64_t{0});
    page.time = parse_iso_time(article.value("date_modified", "")).value_or(0);
    page.ids.overlay({article.value("identifier", std::int64_t{0}),
                      article.value("/main_entity/identifier"_json_pointer, "")});
    page.body = Html{article.value("/article_body/html"_json_pointer, ""),
                     article.value("/license/0/url"_json_pointer, "")};
    for (const json& alias : article.value("redirects", json::array()))
      page.aliases.push_back(alias.value("name", ""));
    return bytes_of(page.body).empty() ? std::nullopt : std::optional(std::move(page));
  } catch (const json::exception& error) {
    fail_input(fmt::format("a line is cut, or is not a Wikimedia Enterprise article ({})",
                           after(error.what(), "] ").substr(0, 80)));
  }

 private:
  ByteBuffer& input_;
};

}  // namespace

std::unique_ptr<ImportFormat> enterprise_format(ByteBuffer& input) {
  return std::make_unique<Enterprise>(input);
}

}  // namespace wikicrawl
