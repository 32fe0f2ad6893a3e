#include "base/error.h"
#include "base/zip.h"
#include "options/word_options.h"
#include "web/backend.h"
#include "web/routes/routes.h"
#include "wikicrawl/json.h"

namespace wikicrawl::web {
namespace {

/// Reads the options of a word list, and allows no other parameters but the route's own.
WordOptions read_word_options(const Parameters& parameters, Strings allowed) {
  for (const Flag& flag : word_options()) {
    if (!flag.is_path) allowed.push_back(flag.name);  // Clients must not name local files.
  }
  parameters.allow_only(allowed);
  return read_options(word_options(), parameters.arguments());
}

/// Lists the first and the last rank of each count, from the commonest word down.
Json frequencies_of(const std::map<std::uint64_t, std::uint64_t, std::greater<>>& words_by_count) {
  Json steps = Json::array();
  std::uint64_t rank = 0;
  for (const auto& [count, words] : words_by_count) {
    steps.push(std::move(
        Json::object().set("count", count).set("first_rank", rank + 1).set("last_rank", rank + words)));
    rank += words;
  }
  return steps;
}

}  // namespace

Reply words_route(Backend& backend, const Parameters& parameters) {
  const std::uint64_t limit = parameters.count("limit", 100, 1000);
  const std::uint64_t offset = parameters.count("offset", 0, INT32_MAX);
  const WordOptions options = read_word_options(parameters, {"limit", "offset"});
  const std::scoped_lock lock(backend.one_word_list);
  const WordStream list = backend.corpus().stream_words(options);
  Json words = Json::array();
  std::map<std::uint64_t, std::uint64_t, std::greater<>> words_by_count;
  std::uint64_t place = 0;
  for (const Word& word : list.words) {
    ++words_by_count[word.count];
    if (place >= offset && place < offset + limit)
      words.push(
          std::move(Json::object().set("word", word.word).set("count", word.count).set("pages", word.pages)));
    ++place;
  }
  return json_reply(Json::object()
                        .set("total", list.count)
                        .set("words", std::move(words))
                        .set("frequencies", frequencies_of(words_by_count))
                        .set("left_out", list.left_out)
                        .set("warnings", list.warnings));
}

Reply why_route(Backend& backend, const Parameters& parameters) {
  const WordOptions options = read_word_options(parameters, {"word"});
  if (trim(parameters.text("word")).empty()) fail_option("word", "is missing", "Give the one to explain.");
  const std::scoped_lock lock(backend.one_word_list);
  return {"application/json", to_json(backend.corpus().why(parameters.text("word"), options))};
}

Reply download_route(Backend& backend, const Parameters& parameters) {
  const WordOptions options = read_word_options(parameters, {"part"});
  const std::string part = parameters.text("part");
  if (!part.empty() && ((part != "aff" && part != "all") || options.format != WordOptions::Format::Hunspell))
    fail_usage(fmt::format("the format {} has no part '{}'", choice_name(options.format), part),
               "Only hunspell has parts: aff, and all for a ZIP file of both.");
  std::array<TempFile, 2> files{TempFile(), TempFile()};
  const std::scoped_lock lock(backend.one_word_list);
  const Strings extensions = backend.corpus().write_words(
      options, [&](std::size_t index, std::string_view bytes) { files.at(index).append(bytes); });
  const auto name_of = [&](std::size_t index) { return "words" + extensions.at(index); };
  if (part != "all") {
    const std::size_t wanted = part.empty() ? 0 : 1;
    return {.type = "text/plain; charset=utf-8",
            .file = download_of(files.at(wanted).descriptor(), name_of(wanted))};
  }
  TempFile zip;
  write_zip({{name_of(0), files[0].content()}, {name_of(1), files[1].content()}}, zip);
  return {.type = "application/zip", .file = download_of(zip.descriptor(), "words.zip")};
}

}  // namespace wikicrawl::web
