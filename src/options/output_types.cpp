#include "options/output_types.h"

#include "options/shared_options.h"
#include "options/word_options.h"

namespace wikicrawl {
namespace {

template <typename Options>
OutputType output_type(const char* name, const char* summary, Strings examples,
                       const OptionTable<Options>& own_options) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): most kinds add to it.
  OptionTable<Options> table = own_options;
  if constexpr (!std::is_same_v<Options, WordOptions>) {
    if constexpr (requires { &Options::outside; }) table.push_back(outside_option<Options>());
    if constexpr (requires { &Options::sites; }) table.push_back(site_option<Options>());
    if constexpr (requires { &Options::categories; }) table.push_back(category_option<Options>());
  }
  OptionTable<Options> without_paths = table;
  std::erase_if(without_paths, [](const Flag& flag) { return flag.is_path; });
  return {name,
          summary,
          std::move(examples),
          flags_of(table),
          [table](const Arguments& arguments) { return read_options(table, arguments); },
          [without_paths](const OutputKind& kind) {
            return changed_options(without_paths, std::get<Options>(kind));
          }};
}

/// Adds the rows that choose and shape pages.
template <typename Options>
OptionTable<Options> with_page_options(OptionTable<Options> table) {
  append(table, OptionTable<Options>{
                    option("lang", &Options::lang, "L",
                           "Only pages written in this language or, on a dictionary, with an entry for it"),
                    option("links", &Options::links, "Keep the targets of links in Markdown"),
                    option("no-emphasis", &Options::no_emphasis,
                           "Write bold and italic text in Markdown as plain text"),
                });
  append(table, text_choice_options<Options>());
  if constexpr (requires { &Options::sections; })
    table.push_back(option("sections", &Options::sections,
                           "Add each page's sections to its JSON: heading, level and text"));
  if constexpr (requires { &Options::since; }) {
    table.push_back(abbreviations_option<Options>());
    table.push_back(path_option("since", &Options::since, "FILE",
                                "Write only what differs from this earlier export, and what is gone"));
  }
  return table;
}

OptionTable<NgramOptions> ngram_options() {
  OptionTable<WordOptions> of_words{
      option("min-count", &WordOptions::min_count, "N", "Only n-grams that occur this often"),
      option("min-pages", &WordOptions::min_pages, "N", "Only n-grams that are on this many pages"),
      option("top", &WordOptions::top, "N", "Only the N commonest n-grams"),
      option("sort", &WordOptions::sort, "ORDER", "count (default), alpha or bytes"),
  };
  const Strings shared{"lang",
                       "apostrophe",
                       "case",
                       "min-length",
                       "max-length",
                       "letters-only",
                       "script",
                       "match",
                       "exclude-words",
                       "outside",
                       "site",
                       "category",
                       "parts",
                       "no-disambiguation",
                       "no-reference-sections",
                       "min-words",
                       "no-near-duplicates",
                       "unique",
                       "abbreviations",
                       "header",
                       "zipf"};
  std::ranges::copy_if(word_options(), std::back_inserter(of_words),
                       [&](const Flag& flag) { return has(shared, flag.name); });
  OptionTable<NgramOptions> table{
      option("n", &NgramOptions::n, "N", "How many words an n-gram has, up to 10 (default: {})")};
  append(table, of_words, &NgramOptions::words);
  return table;
}

OptionTable<EntryOptions> entry_options() {
  const auto shared = tokens(
      "pos lemmas exclude-label label no-offensive label-rule variety counts-from min-count min-pages top "
      "min-length max-length letters-only single-words script match exclude-words exclude-forms",
      " ");
  OptionTable<WordOptions> of_words;
  std::ranges::copy_if(word_options(), std::back_inserter(of_words),
                       [&](const Flag& flag) { return has(shared, flag.name); });
  OptionTable<EntryOptions> table{
      option("lang", &EntryOptions::lang, "L", "Only entries of this language"),
      option("format", &EntryOptions::format, "F",
             "{}. kaikki is wiktextract's records, and stardict needs -o NAME.ifo"),
      option("name", &EntryOptions::name, "TITLE", "The title of a StarDict dictionary")};
  append(table, of_words, &EntryOptions::words);
  return table;
}

std::vector<OutputType> text_types() {
  return {
      output_type("words", "Write a word list",
                  {"wikicrawl words --lang en -o english.txt",
                   "wikicrawl words --lang en --forms --exclude-label obsolete --format hunspell -o en.dic",
                   "wikicrawl words --from text --case lower --top 10000 --sort count --format tsv",
                   "wikicrawl words --lang en --no-offensive --min-length 3 --why dogs"},
                  word_options()),
      output_type(
          "pages", "Write every article, in the order of the URLs",
          {"wikicrawl export pages -o pages.jsonl.gz",
           "wikicrawl export pages --format markdown --no-reference-sections --min-words 50 -o corpus.md"},
          with_page_options<PageOptions>(
              {option("format", &PageOptions::format, "F", "{}. jsonl is one JSON object a line"),
               option("unique", &PageOptions::unique,
                      "With the format sentences: write a repeated one once")})),
      output_type("dataset", "Write the articles as compressed shards with a dataset card, for Hugging Face",
                  {"wikicrawl export dataset --no-disambiguation --no-near-duplicates -o dataset"},
                  with_page_options<DatasetOptions>(
                      {option("format", &DatasetOptions::format, "F", "Of each page's text: {}"),
                       option("shard-size", &DatasetOptions::shard_size, "N",
                              "Start a new shard after N MB of JSON (default: {})")})),
      output_type("ngrams", "Count the runs of N words within sentences",
                  {"wikicrawl export ngrams --n 3 --lang en --case true --min-count 5 -o trigrams.tsv"},
                  ngram_options()),
  };
}

std::vector<OutputType> dictionary_types() {
  return {
      output_type<EntryOptions>(
          "entries",
          "Write each part-of-speech section of a dictionary as a line of JSON, or a StarDict dictionary",
          {"wikicrawl export entries --lang en -o english.jsonl",
           "wikicrawl export entries --format kaikki -o kaikki.jsonl",
           "wikicrawl export entries --lang en --no-offensive --name 'English for children' -o english.ifo"},
          entry_options()),
      output_type<FormOptions>("forms", "Write each inflected form as a line of TSV: lemma, form and tags",
                               {"wikicrawl export forms --lang fi -o finnish.tsv"},
                               {option("lang", &FormOptions::lang, "L", "Only forms of this language")}),
      output_type<TranslationOptions>(
          "translations", "Write a bilingual list as TSV: word, translation, part of speech and sense",
          {"wikicrawl export translations --lang en --to fr -o en-fr.tsv"},
          {option("lang", &TranslationOptions::lang, "L", "The language of the words"),
           option("to", &TranslationOptions::to, "L", "The language of their translations")}),
      output_type<SqliteOptions>(
          "sqlite", "Write pages, entries, senses, forms and translations as a SQLite database",
          {"wikicrawl export sqlite --lang en -o english.sqlite"},
          {option("lang", &SqliteOptions::lang, "L", "Only the pages and entries of this language")}),
  };
}

std::vector<OutputType> site_types() {
  return {
      output_type<WarcOptions>(
          "warc",
          "Write the stored responses as WARC 1.1, in gzip unless the file's name ends in .warc or .zst",
          {"wikicrawl export warc -o wiki.warc.gz"}, {}),
      output_type<GraphOptions>("graph", "Write the links between pages",
                                {"wikicrawl export graph -o links.tsv",
                                 "wikicrawl export graph --by-host --format dot | dot -Tsvg > hosts.svg"},
                                {option("format", &GraphOptions::format, "F", "{}"),
                                 option("by-host", &GraphOptions::by_host,
                                        "One node for each host, and the number of links between two")}),
      output_type<OpenSearchOptions>(
          "opensearch", "Bring an OpenSearch or Elasticsearch index up to date, or write its bulk file",
          {"wikicrawl export opensearch --url http://127.0.0.1:9200/wiki",
           "wikicrawl export opensearch -o bulk.ndjson"},
          {option("url", &OpenSearchOptions::url, "URL",
                  "http://HOST:PORT/INDEX. Credentials come from OPENSEARCH_USER and OPENSEARCH_PASSWORD, or "
                  "OPENSEARCH_API_KEY"),
           option("rebuild", &OpenSearchOptions::rebuild, "Delete the index first"),
           path_option("ca-file", &OpenSearchOptions::ca_file, "FILE",
                       "Certificates to trust in place of the system's")}),
  };
}

}  // namespace

const std::vector<OutputType>& output_types() {
  static const std::vector<OutputType> types = [] {
    std::vector<OutputType> all = text_types();
    std::ranges::move(dictionary_types(), std::back_inserter(all));
    std::ranges::move(site_types(), std::back_inserter(all));
    all.push_back(
        output_type("chunks", "Write the articles in parts of their sections, for retrieval",
                    {"wikicrawl export chunks --max-words 200 --no-reference-sections -o chunks.jsonl",
                     "wikicrawl export chunks --since yesterday.jsonl -o changes.jsonl"},
                    with_page_options<ChunkOptions>({option("max-words", &ChunkOptions::max_words, "N",
                                                            "The most words of a chunk (default: {})")})));
    return all;
  }();
  return types;
}

const OutputType& output_type_named(const std::string& kind) {
  Strings names;
  for (const OutputType& type : output_types()) names.push_back(type.name);
  return output_types().at(parse_choice("kind", kind, names));
}

}  // namespace wikicrawl
