#include "options/format_names.h"

#include <filesystem>

#include "base/compressor.h"

namespace wikicrawl {
namespace {

struct NamedFormat {
  std::string_view output;
  std::string_view extensions;
  const char* format;  ///< Null for an output that has only one.
};

constexpr auto kNamedFormats = std::to_array<NamedFormat>({
    {"words", ".txt", "txt"},
    {"words", ".tsv", "tsv"},
    {"words", ".csv", "csv"},
    {"words", ".jsonl .ndjson .json", "jsonl"},
    {"words", ".dic", "hunspell"},
    {"words", ".pws", "aspell"},
    {"words", ".combined", "aosp"},
    {"pages", ".jsonl .ndjson .json", "jsonl"},
    {"pages", ".txt", "text"},
    {"pages", ".md .markdown", "markdown"},
    {"chunks", ".jsonl .ndjson .json .txt", nullptr},
    {"ngrams", ".tsv .txt", nullptr},
    {"entries", ".jsonl .ndjson .json .txt", "jsonl"},
    {"entries", ".ifo", "stardict"},
    {"forms", ".tsv .txt", nullptr},
    {"translations", ".tsv .txt", nullptr},
    {"sqlite", ".sqlite .sqlite3 .db", nullptr},
    {"warc", ".warc", nullptr},
    {"graph", ".tsv .txt", "tsv"},
    {"graph", ".graphml .xml", "graphml"},
    {"graph", ".dot .gv", "dot"},
    {"graph", ".json", "json"},
    {"opensearch", ".ndjson .jsonl .json .txt", nullptr},
});

/// Those of the formats that no output writes.
constexpr std::string_view kOtherExtensions =
    ".parquet .arrow .feather .xlsx .xls .ods .docx .html .pdf .epub .mobi .yaml .zip .bz2 .xz .7z";

}  // namespace

OutputKind read_output_kind(const OutputType& type, Arguments arguments, std::string_view file) {
  file.remove_suffix(compression_suffix(file).size());
  const std::string extension = ascii_lower(std::filesystem::path(file).extension().string());
  if (arguments.has("format") || extension.empty() || type.name == "dataset") return type.read(arguments);
  bool is_known = has(split(kOtherExtensions, ' '), extension);
  Strings own;
  for (const auto& [output, extensions, format] : kNamedFormats) {
    const bool is_named = has(split(extensions, ' '), extension);
    is_known |= is_named;
    if (output != type.name) continue;
    own.emplace_back(before(extensions, " "));
    if (is_named && format != nullptr) arguments.set("format", {format});
    if (is_named) return type.read(arguments);
  }
  if (is_known)
    fail_usage(fmt::format("{} cannot be written as {}", type.name, extension),
               fmt::format("Give a name that ends in {}.", join(own, ", ")));
  return type.read(arguments);
}

}  // namespace wikicrawl
