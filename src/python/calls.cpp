#include "python/calls.h"

#include "base/files.h"
#include "options/format_names.h"
#include "options/run_options.h"
#include "options/search_options.h"
#include "options/shared_options.h"
#include "options/wikitext_options.h"
#include "options/word_options.h"
#include "wikicrawl/json.h"
#include "wikicrawl/store.h"

namespace wikicrawl::python {
namespace {

Arguments arguments_of(const Keywords& keywords) {
  Arguments arguments;
  for (const auto& [name, values] : keywords) arguments.set(name, values);
  return arguments;
}

std::optional<double> max_degraded_percent_of(const Keywords& keywords) {
  return read_options(verdict_options(), arguments_of(keywords)).max_degraded_percent;
}

Json rows_json(const Flags& flags) {
  constexpr std::array kNumbers{"", "int", "float"};
  return objects_of(flags, [&](const Flag& flag, Json& row) {
    row.set("name", flag.name)
        .set("help", flag.help)
        .set("is_switch", flag.value_name.empty())
        .set("is_path", flag.is_path)
        .set("repeatable", flag.repeatable)
        .set("number", kNumbers.at(static_cast<std::size_t>(flag.number)))
        .set("choices", flag.choices);
  });
}

/// Starts the JSON of a result with its status.
Json result_json(const CorpusStatus& status) {
  return std::move(Json::object().set("status", Json::parse(to_json(status))));
}

Json records_json(const auto& records) {
  Json list = Json::array();
  for (const auto& record : records) list.push(Json::parse(to_json(record)));
  return list;
}

/// Makes the failure of a call on a missing store an Error of the kind NotFound.
Job::Work on_existing(const std::string& store, const Job::Work& work) {
  return [=](const Observer& observer, const Job::Send& send) {
    try {
      return work(observer, send);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::Failure || store.empty() || store_exists(store)) throw;
      throw Error(Error::Kind::NotFound, error.cause(), "Make one with import_files() or crawl().");
    }
  };
}

void send_words(const WordStream& stream, bool with_zipf, const Job::Send& send) {
  Output lines(send);
  for (const Word& word : stream.words) {
    lines.write_line(fmt::format(R"({{"word":{},"count":{},"pages":{},"zipf":{}}})",
                                 Json(word.word).compact(), word.count, word.pages,
                                 with_zipf ? Json(word.zipf).compact() : "null"));
  }
  lines.finish();
}

}  // namespace

std::string option_rows() {
  Json outputs = Json::object();
  for (const OutputType& type : output_types()) outputs.set(type.name, rows_json(type.flags));
  return Json::object()
      .set("crawl", rows_json(flags_of(crawl_options())))
      .set("refresh", rows_json(flags_of(refresh_options())))
      .set("import", rows_json(flags_of(import_options())))
      .set("build", rows_json(flags_of(build_options())))
      .set("search", rows_json(flags_of(search_options())))
      .set("render", rows_json(flags_of(wikitext_options())))
      .set("export", rows_json(flags_of(verdict_options())))
      .set("outputs", std::move(outputs))
      .compact();
}

Job::Work crawl_call(const std::string& store, const Strings& urls, bool refresh, const Keywords& keywords) {
  return on_existing(urls.empty() && !keywords.contains("sites") ? store : "",
                     [=](const Observer& observer, const Job::Send& /*send*/) {
                       constexpr std::array kEnds{"complete", "paused", "stopped", "blocked"};
                       const CrawlResult result =
                           crawl(read_options(refresh_options(), arguments_of(keywords),
                                              {.store = store, .urls = urls, .refresh = refresh}),
                                 observer);
                       return result_json(result.status)
                           .set("end", kEnds.at(static_cast<std::size_t>(result.end)))
                           .set("reason", Json::or_null(result.reason))
                           .compact();
                     });
}

Job::Work import_call(const std::string& store, const Strings& files, const Keywords& keywords) {
  return [=](const Observer& observer, const Job::Send& /*send*/) {
    const ImportResult result = import_files(
        read_options(import_options(), arguments_of(keywords), {.store = store, .files = files}), observer);
    return result_json(result.status)
        .set("pages", result.pages)
        .set("redirects", result.redirects)
        .set("removed", result.removed)
        .compact();
  };
}

Job::Work reextract_call(const std::string& store) {
  return on_existing(store, [=](const Observer& observer, const Job::Send& /*send*/) {
    return to_json(reextract({store}, observer).status);
  });
}

Job::Work build_call(const std::string& config, const std::string& store, const Keywords& keywords) {
  return [=](const Observer& observer, const Job::Send& /*send*/) {
    BuildOptions options = read_options(build_options(), arguments_of(keywords), read_build_options(config));
    if (!store.empty()) options.store = store;
    options.remember_max_degraded_percent = !keywords.contains("max-degraded-percent");
    const BuildResult result = build(options, observer);
    Strings failures;
    Strings causes;
    for (const Check& check : result.failed_checks) failures.push_back(check.failure);
    for (const LikelyCause& cause : result.likely_causes) causes.push_back(cause.describe());
    return result_json(result.status)
        .set("published", result.end == BuildResult::End::Published)
        .set("folder", Json::or_null(result.folder))
        .set("blocked", Json::or_null(result.blocked))
        .set("failed_checks", failures)
        .set("likely_causes", causes)
        .compact();
  };
}

Job::Work extract_call(const std::string& html, const std::string& url) {
  return [=](const Observer& /*observer*/, const Job::Send& /*send*/) { return to_json(extract(html, url)); };
}

Job::Work render_call(const std::shared_ptr<WikitextRenderer>& renderer, const std::string& store,
                      const std::string& wikitext, const Keywords& keywords) {
  return on_existing(store, [=](const Observer& observer, const Job::Send& /*send*/) {
    return Json(
               renderer->render(wikitext, read_options(wikitext_options(), arguments_of(keywords)), observer))
        .compact();
  });
}

Job::Work check_call(const std::string& kind, const Keywords& keywords) {
  return [=](const Observer& /*observer*/, const Job::Send& /*send*/) {
    output_type_named(kind).read(arguments_of(keywords));
    max_degraded_percent_of(keywords);
    return Json().compact();
  };
}

Job::Work CorpusCalls::open() const {
  return on_existing(location_, [corpus = corpus_, location = location_](const Observer& /*observer*/,
                                                                         const Job::Send& /*send*/) {
    corpus->emplace(location);
    return Json().compact();
  });
}

Job::Work CorpusCalls::with_corpus(std::function<std::string(const Corpus&, const Job::Send&)> call) const {
  return [corpus = corpus_, location = location_, call = std::move(call)](const Observer& observer,
                                                                          const Job::Send& send) {
    const Corpus& opened = corpus->value();
    return call(opened.is_replaced() ? Corpus(location, observer) : opened.with_observer(observer), send);
  };
}

Job::Work CorpusCalls::status(const Keywords& keywords) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& /*send*/) {
    return to_json(corpus.status(max_degraded_percent_of(keywords)));
  });
}

Job::Work CorpusCalls::quality(std::uint64_t limit) const {
  return with_corpus(
      [=](const Corpus& corpus, const Job::Send& /*send*/) { return to_json(corpus.quality(limit)); });
}

Job::Work CorpusCalls::failures() const {
  return with_corpus([](const Corpus& corpus, const Job::Send& /*send*/) {
    return records_json(corpus.failures().failures).compact();
  });
}

Job::Work CorpusCalls::records(const std::string& kind, const Keywords& keywords) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& send) {
    const OutputKind options = output_type_named(kind).read(arguments_of(keywords));
    if (const auto* words = std::get_if<WordOptions>(&options)) {
      send_words(corpus.stream_words(*words, max_degraded_percent_of(keywords)), words->zipf, send);
    } else {
      corpus.write_lines(options, send, max_degraded_percent_of(keywords));
    }
    return Json().compact();
  });
}

Job::Work CorpusCalls::write(const std::string& kind, const std::string& path,
                             const Keywords& keywords) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& /*send*/) {
    const Arguments arguments = arguments_of(keywords);
    const OutputResult result = corpus.write(read_options(
        verdict_options(), arguments, {read_output_kind(output_type_named(kind), arguments, path), path}));
    return result_json(result.status).set("count", result.count).compact();
  });
}

Job::Work CorpusCalls::why(const std::string& word, const Keywords& keywords) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& /*send*/) {
    return to_json(corpus.why(word, read_options(word_options(), arguments_of(keywords))));
  });
}

Job::Work CorpusCalls::lookup(const std::string& word, const std::string& lang) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& /*send*/) {
    const WordLookup found = corpus.lookup(word, lang);
    return Json::object()
        .set("entries", records_json(found.entries))
        .set("lemmas", records_json(found.lemmas))
        .set("suggestions", found.suggestions)
        .compact();
  });
}

Job::Work CorpusCalls::search(const std::string& query, const Keywords& keywords) const {
  return with_corpus([=](const Corpus& corpus, const Job::Send& /*send*/) {
    return to_json(corpus.search(query, read_options(search_options(), arguments_of(keywords))));
  });
}

}  // namespace wikicrawl::python
