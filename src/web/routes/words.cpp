#include "base/error.h"
#include "corpus/page_selection.h"
#include "web/backend.h"
#include "web/routes/routes.h"

namespace wikicrawl::web {
namespace {

WordList list_of(Backend& backend, const Parameters& parameters, WordChoice choice,
                 const Strings& own_parameters, const std::string& why = "") {
  ListNeeds needs = choice.format->needs;
  needs.why = why;
  choice.names.insert(choice.names.end(), own_parameters.begin(), own_parameters.end());
  parameters.allow_only(choice.names);
  const std::scoped_lock lock(backend.one_word_list);
  const auto snapshot = backend.store().snapshot();
  select_pages(*snapshot, choice.options.outside, choice.options.sites);
  return make_word_list(*snapshot, choice.options, needs);
}

/// The first and the last rank of each count, from the commonest word down.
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
  const WordList list =
      list_of(backend, parameters, backend.read_word_choice(parameters), {"limit", "offset"});
  Json words = Json::array();
  std::map<std::uint64_t, std::uint64_t, std::greater<>> words_by_count;
  std::uint64_t place = 0;
  list.words.for_each([&](const ListedWord& word) {
    ++words_by_count[word.count];
    if (place >= offset && place < offset + limit)
      words.push(
          std::move(Json::object().set("word", word.word).set("count", word.count).set("pages", word.pages)));
    ++place;
  });
  return json_reply(Json::object()
                        .set("total", list.words.size())
                        .set("words", std::move(words))
                        .set("frequencies", frequencies_of(words_by_count))
                        .set("left_out", list.left_out)
                        .set("warnings", list.warnings));
}

Reply why_route(Backend& backend, const Parameters& parameters) {
  WordChoice choice = backend.read_word_choice(parameters);
  const std::string why(trim(parameters.text("word")));
  if (why.empty()) fail_option("word", "is missing", "Give the one to explain.");
  const Verdict verdict = list_of(backend, parameters, std::move(choice), {"word"}, why).verdict;
  return json_reply(Json::object()
                        .set("word", verdict.word)
                        .set("listed", verdict.is_listed)
                        .set("removed_by", Json::or_null(verdict.removed_by))
                        .set("why", verdict.describe()));
}

Reply download_route(Backend& backend, const Parameters& parameters) {
  const WordChoice choice = backend.read_word_choice(parameters);
  const WordFormat& format = *choice.format;
  const std::string part = parameters.text("part");
  if (!part.empty() && "." + part != format.companion_extension)
    fail_usage(fmt::format("the format {} has no part '{}'", format.name, part),
               "Only hunspell has one: aff.");
  const WordList list = list_of(backend, parameters, choice, {"part"});
  Reply reply{"text/plain; charset=utf-8"};
  reply.file_name = "words" + (part.empty() ? format.extension : format.companion_extension);
  reply.file = std::make_shared<TempFile>();
  Output output([&](std::string_view bytes) { reply.file->append(bytes); });
  if (format.write_pair == nullptr) {
    format.write(list, output);
  } else {
    TempFile unwanted;
    Output other([&](std::string_view bytes) { unwanted.append(bytes); });
    part.empty() ? format.write_pair(list, output, other) : format.write_pair(list, other, output);
  }
  output.finish();
  return reply;
}

}  // namespace wikicrawl::web
