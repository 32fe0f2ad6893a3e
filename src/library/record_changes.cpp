#include "library/record_changes.h"

#include "base/error.h"
#include "base/log.h"
#include "importing/input_file.h"

namespace wikicrawl {
namespace {

void for_each_line_of(const std::string& path, const std::function<void(std::string_view)>& take) {
  constexpr std::size_t kLongestLine = std::size_t{256} << 20U;
  InputFile file(path);
  ByteBuffer input = file.content();
  while (input.want(1)) {
    const std::size_t end = input.find("\n", kLongestLine);
    const std::string_view line = input.view().substr(0, end);
    if (line.size() > kLongestLine) fail_limit(fmt::format("a line is over {} MiB", kLongestLine >> 20U));
    take(line);
    input.take(std::min(line.size() + 1, input.view().size()));
  }
}

}  // namespace

std::optional<ChangedRecords::Kind> record_kind_of(const OutputKind& output) {
  if (std::holds_alternative<ChunkOptions>(output)) return ChangedRecords::Kind::Chunks;
  const auto* pages = std::get_if<PageOptions>(&output);
  return pages != nullptr && pages->format == PageOptions::Format::Jsonl
             ? std::optional(ChangedRecords::Kind::Pages)
             : std::nullopt;
}

ChangedRecords read_earlier_export(ChangedRecords::Kind kind, const std::string& path) try {
  return {kind, path, [&](const auto& take) { for_each_line_of(path, take); }};
} catch (const Error& error) {
  if (error.kind() != Error::Kind::BadInput) throw;
  fail_option("since", fmt::format("{}: {}", path, error.cause()), error.advice());
}

std::string name_of_changes(const std::string& file) {
  const std::string_view suffix = compression_suffix(file);
  return file.substr(0, file.size() - suffix.size()).append(".changes.jsonl").append(suffix);
}

std::uint64_t write_record_changes(ChangedRecords::Kind kind, const std::string& file, const Build& draft,
                                   const std::optional<Build>& latest) {
  ChangedRecords changes(kind, file, [](const auto& /*take*/) {});
  try {
    if (latest && std::filesystem::exists(latest->path_of(file)))
      changes = read_earlier_export(kind, latest->path_of(file));
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::Usage) throw;
    log::warn("{} has every record and no deletion, as the last build cannot be compared: {}",
              name_of_changes(file), error.cause());
  }
  Output output(draft.path_of(name_of_changes(file)));
  for_each_line_of(draft.path_of(file),
                   [&](std::string_view line) { changes.write_if_changed(line, output); });
  const std::uint64_t count = changes.finish(output);
  output.finish();
  return count;
}

}  // namespace wikicrawl
