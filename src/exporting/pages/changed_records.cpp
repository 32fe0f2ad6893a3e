#include "exporting/pages/changed_records.h"

#include <nlohmann/json.hpp>

#include "base/error.h"

namespace wikicrawl {
namespace {

/// Parses a line. The result has its keys sorted, so another program's spelling of the same record gives the
/// same digest.
nlohmann::json parse_record(std::string_view line) {
  constexpr int kDeepest = 16;
  return nlohmann::json::parse(
      line, [](int depth, nlohmann::json::parse_event_t, nlohmann::json&) { return depth < kDeepest; },
      false);
}

/// Returns why the record cannot be of an earlier export of this kind, or null.
const char* fault_in(const nlohmann::json& record, ChangedRecords::Kind kind) {
  if (!record.is_object()) return "is cut, or is not a JSON object";
  if (record.contains("deleted")) return "is a deletion, so the file has only changes";
  if (!record.contains("id") || !record["id"].is_string()) return "has no id";
  const bool is_chunk = record.contains("headings");
  if (is_chunk == (kind == ChangedRecords::Kind::Chunks) && record.contains("text")) return nullptr;
  return kind == ChangedRecords::Kind::Chunks ? "is no chunk" : "is no page";
}

}  // namespace

ChangedRecords::ChangedRecords(Kind kind, const std::string& name, const ReadLines& read_earlier) {
  Sorter by_id;
  std::uint64_t number = 0;
  read_earlier([&](std::string_view line) {
    ++number;
    if (trim(line).empty()) return;
    const nlohmann::json record = parse_record(line);
    if (const char* fault = fault_in(record, kind))
      fail_option("since", fmt::format("{}: line {} {}", name, with_commas(number), fault),
                  "Give a whole earlier export of the same command, as JSON lines.");
    by_id.add(record["id"].get<std::string>(), digest(record.dump()));
  });
  earlier_ = DiskMap(by_id);
  is_seen_.resize(earlier_.size());
}

void ChangedRecords::write_if_changed(std::string_view lines, Output& output) {
  for (const std::string_view line : split(lines, '\n')) {
    const nlohmann::json record = parse_record(line);
    const std::optional<std::size_t> place = earlier_.place_of(record.at("id").get<std::string>());
    if (place) is_seen_[*place] = true;
    if (place && earlier_.value_at(*place) == digest(record.dump())) continue;
    output.write_line(line);
    ++written_;
  }
}

std::uint64_t ChangedRecords::finish(Output& output) {
  for (std::size_t place = 0; place < earlier_.size(); ++place) {
    if (is_seen_[place]) continue;
    output.write_line(nlohmann::ordered_json{{"id", earlier_.key_at(place)}, {"deleted", true}}.dump());
    ++written_;
  }
  return written_;
}

}  // namespace wikicrawl
