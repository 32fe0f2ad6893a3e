#include "store/record_format.h"

#include "base/compression.h"
#include "base/hash.h"
#include "model/raw_page_key.h"
#include "store/codec.h"
#include "store/old_records.h"
#include "store/structure_format.h"

// These lists are the disk format. Never remove or reorder a field, and put new ones at the end.
namespace wikicrawl::codec {

/// The part of an article that is not in its head or its entries.
struct TextPart {
  Article& article;
  std::string_view structure{};  ///< Encoded. Empty for a page of an extractor before version 10.
};

// These are read without the large fields that no word list needs.
struct BriefSense {
  Sense sense;
};
struct BriefEntry {
  Entry entry;
  std::vector<BriefSense> senses;
};

// clang-format off
template <> inline constexpr std::optional<UrlState> kLastEnumerator<UrlState> = UrlState::Held;
template <> inline constexpr std::optional<ListingKind> kLastEnumerator<ListingKind> = ListingKind::View;
template <> inline constexpr std::optional<SourceKind> kLastEnumerator<SourceKind> = SourceKind::Index;
template <> inline constexpr std::optional<SourceState> kLastEnumerator<SourceState> = SourceState::Failed;
template <> inline constexpr std::optional<RefreshStage> kLastEnumerator<RefreshStage> = RefreshStage::ChangesRequested;
template <> inline constexpr std::optional<LinkScope> kLastEnumerator<LinkScope> = LinkScope::Follow;
template <> inline constexpr std::optional<EngineKind> kLastEnumerator<EngineKind> = EngineKind::DokuWiki;
template <> inline constexpr std::optional<WikiSettings::Source> kLastEnumerator<WikiSettings::Source> = WikiSettings::Source::Api;
template <> inline constexpr std::optional<RenderProblem::Kind> kLastEnumerator<RenderProblem::Kind> = RenderProblem::Kind::Unanswered;

void fields(auto& f, Url& r) { f(r.scheme, r.host, r.port, r.path, r.query); }
void fields(auto& f, Header& r) { f(r.name, r.value); }
void fields(auto& f, Response& r) { f(r.status, r.headers, r.body); }
void fields(auto& f, Html& r) { f(r.text, r.licence); }
void fields(auto& f, Wikitext& r) { f(r.text); }
void fields(auto& f, Original& r) {
  Response old;  // Empty from format 5 on.
  f(r.url, old.status, old.headers, old.body, r.body, r.ids.page_id, r.ids.wikidata_id);
  if (!old.body.empty()) r.body = upgraded(std::move(old));
}
void fields(auto& f, LanguageRun& r) { f(r.begin, r.lang); }
void fields(auto& f, Relation& r) { f(r.kind, r.word); }
void fields(auto& f, TextRange& r) { f(r.begin, r.end); }
void fields(auto& f, Example& r) { f(r.text, r.translation, r.romanization, r.source, r.bold, r.bold_in_translation); }
void brief_fields(auto& f, Sense& r) { f(r.gloss, r.labels, r.form_of, r.inflected, r.tags, r.examples, r.may_lack_labels, r.number); }
void fields(auto& f, Sense& r) {
  brief_fields(f, r);
  f(r.parent, r.topics, r.relations, r.usage_examples, r.quotations);
}
void fields(auto& f, BriefSense& r) { brief_fields(f, r.sense); }
void fields(auto& f, Audio& r) { f(r.file, r.url, r.accents); }
void fields(auto& f, Descendant& r) { f(r.lang_code, r.lang, r.word, r.romanization, r.depth); }
void fields(auto& f, Ruby& r) { f(r.text, r.reading); }
void fields(auto& f, UnreadWords& r) { f(r.kind, r.example, r.count); }
void fields(auto& f, Inflection& r) { f(r.form, r.tags, r.shown, r.romanization); }
void fields(auto& f, Pronunciation& r) { f(r.ipa, r.accents); }
void fields(auto& f, Translation& r) { f(r.lang_code, r.lang, r.word, r.sense); }
void fields(auto& f, Supplement& r) { f(r.lang_code, r.pos, r.forms, r.inflections, r.translations, r.relations); }
void fields(auto& f, UnknownParts& r) { f(r.headings, r.table_headers, r.unread_words, r.table_words.by_rule); }
void fields(auto& f, EntryNotes& r) { f(r.supplemented_word, r.entries_without_sense, r.has_unknown_parts); }
void fields(auto& f, LabelledForm& r) { f(r.form, r.labels); }
void brief_fields(auto& f, Entry& r, auto& senses) {
  f(r.word, r.lang, r.lang_code, r.pos, r.lemma, r.form_of, senses, r.ipa, r.forms, r.labelled_forms, r.pronunciations);
}
void fields(auto& f, Entry& r) {
  brief_fields(f, r, r.senses);
  f(r.tags, r.inflections, r.etymology, r.hyphenation, r.relations, r.translations, r.shown, r.romanization, r.ruby,
    r.headword_line, r.audio, r.etymology_number, r.descendants, r.categories);
}
void fields(auto& f, BriefEntry& r) { brief_fields(f, r.entry, r.senses); }
void fields(auto& f, RenderProblem& r) { f(r.kind, r.detail, r.count); }
void fields(auto& f, DataReads::Module& r) { f(r.name, r.keys); }
void fields(auto& f, DataReads& r) { f(r.modules, r.digest, r.sources, r.depends_on_cost); }
void fields(auto& f, Rendering& r) { f(r.generation, r.inputs, r.errors, r.has_problems, r.is_degraded, r.lacks_shared_data); }
void fields(auto& f, RenderState& r) {
  f(r.pages, r.errors, r.outdated_by_anything, r.outdated_by_non_articles, r.current_with_anything,
    r.current_with_non_articles, r.current_with_nothing, r.has_templates, r.last_claimed, r.newest_edit, r.lists_changes,
    r.degraded_with_anything, r.degraded_with_non_articles, r.degraded_with_nothing, r.lacking_shared_data,
    r.unlisted_for_anything, r.unlisted_for_non_articles, r.outdated_by_settings);
}
void fields(auto& f, TemplateEdit& r) { f(r.number, r.title, r.revision, r.time, r.hash); }
void fields(auto& f, RawPage& r) { f(r.title, r.text, r.redirect, r.revision, r.time); }
void fields(auto& f, TextPart& r) {
  PageContent& page = r.article.page;
  f(page.description, page.categories, page.licence, page.text, r.article.runs, r.article.linked_titles,
    r.article.render_problems, r.article.render_reads, r.article.unknown_parts, r.article.supplements,
    r.article.data_reads, page.ids.wikidata_id, page.edited_at, r.structure);
}
void fields(auto& f, PageHead& r) {
  f(r.id, r.url, r.title, r.lang, r.namespace_id, r.revision, r.fetched_at, r.source, r.text_digest, r.entry_count,
    r.extractor_version, r.validators, r.headwords, r.outside,
    r.rendering, r.entry_notes, r.page_id);
}
void fields(auto& f, Headword& r) { f(r.word, r.lang, r.lang_code, r.pos, r.lemma); }
void fields(auto& f, SeriesPlace& r) { f(r.digest, r.length, r.repeats); }
void fields(auto& f, PendingChange& r) { f(r.time, r.first_time, r.version, r.is_new_page, r.edit_time, r.is_overdue); }
void fields(auto& f, ListingPlace& r) { f(r.kind, r.run, r.named_category); }
// A URL's record is a 0, the fields of every URL, and those of a listing or else of a page. Up to format 4 it began
// with its id, which is never 0.
void fields(auto& f, UrlRecord& r) {
  UrlId flat_id = 0;
  f(flat_id);
  if (flat_id != 0) return read_flat_url(f, flat_id, r);
  f(r.id, r.url, r.state, r.depth.value, r.referrer, r.queue, r.preferred, r.rank, r.sequence, r.attempts, r.hops,
    r.answered, r.target, r.skip, r.reason, r.answered_at, r.unanswered_tries, r.listing);
  if (r.listing) return;
  f(r.expects_wiki, r.revision, r.conditional, r.listed_in_run, r.in_category, r.expected, r.expected_at,
    r.unconfirmed_reason, r.announced_revision, r.series, r.has_old_templates, r.awaits_renewal_since, r.last_target, r.pending);
}
void fields(auto& f, NamespaceName& r) { f(r.name, r.id); }
void fields(auto& f, Wiki& r) {
  f(r.layout.base, r.layout.script, r.language, r.site_name, r.own_namespaces, r.is_wiktionary, r.api_path,
    r.capitalises_titles, r.licence,
    r.engine, r.content_namespaces, r.titles_in_a_request, r.links_show_titles);
}
void fields(auto& f, NamespaceSettings& r) { f(r.id, r.name, r.canonical_name, r.aliases, r.capitalises_titles, r.has_subpages, r.is_content); }
void fields(auto& f, Interwiki& r) { f(r.prefix, r.url, r.is_local, r.is_language, r.is_own); }
void fields(auto& f, MagicWord& r) { f(r.id, r.spellings, r.is_case_sensitive); }
void fields(auto& f, WikiSettings& r) { f(r.source, r.database, r.namespaces, r.interwikis, r.magic_words, r.extension_tags); }
void fields(auto& f, ScopeSettings& r) {
  f(r.max_depth, r.include, r.exclude, r.prefer, r.namespaces, r.links, r.external_depth,
    r.namespace_names);
}
void fields(auto& f, LoginSettings& r) { f(r.user, r.password_file, r.header_file, r.cookie_file, r.allows_plain_http); }
void fields(auto& f, CrawlSettings& r) {
  f(r.contact, r.agent, r.ca_file, r.min_interval, r.max_interval, r.concurrency, r.timeout, r.max_attempts,
    r.give_up_after, r.scope, r.only_lang, r.categories, r.allow_api,
    r.fetches_wikitext, r.includes_noindex, r.variant, r.login, r.max_degraded_percent, r.min_edit_age);
}
void fields(auto& f, CrawlRecord& r) { f(r.start_urls, r.sites, r.settings, r.wikis, r.blocked, r.public_sites, r.private_sites); }
void fields(auto& f, Latencies& r) { f(r.counts, r.sum); }
void fields(auto& f, Traffic::Answers& r) { f(r.status, r.count); }
void fields(auto& f, Traffic& r) { f(r.answers, r.fetch, r.parse, r.commit); }
void fields(auto& f, UnresponsiveHost& r) { f(r.host, r.reason); }
void fields(auto& f, ActivityRecord& r) { f(r.waiting, r.unresponsive_count, r.unresponsive, r.noted_at, r.waits_until); }
void fields(auto& f, WorkerRecord& r) { f(r.name, r.expires, r.groups, r.activity, r.refreshes); }
void fields(auto& f, FleetRecord::Finished& r) { f(r.group, r.refusal); }
void fields(auto& f, FleetRecord& r) { f(r.workers, r.finished, r.joins); }
void fields(auto& f, SkipCount& r) { f(r.skip, r.count); }
void fields(auto& f, MissingCount& r) { f(r.reason, r.count); }
void fields(auto& f, ListingRun& r) {
  f(r.state, r.number, r.pending_urls, r.pages_found, r.began_at, r.compares, r.failure, r.is_closed, r.pages_named, r.is_refused);
}
void fields(auto& f, PageListing& r) {
  f(r.origin, r.kind, r.subject, r.is_complete, r.listed, r.since, r.announced, r.run, r.covers_statistics, r.started_here_at);
}
void fields(auto& f, ChangeFeed& r) {
  f(r.origin, r.since, r.run, r.known_pages_only, r.is_stale, r.refresh, r.run_before_refresh, r.refresh_began_here_at,
    r.dump_date, r.dump_time, r.needs_comparison);
}
void fields(auto& f, TitleFile& r) { f(r.digest, r.is_whole_wiki, r.is_complete, r.listed, r.pieces_left, r.pages_found, r.origin); }
void fields(auto& f, ImportedFile& r) {
  f(r.origin, r.identity, r.state, r.failure, r.is_whole_wiki, r.size, r.records_done, r.newest_edit, r.pages, r.name,
    r.subject, r.bytes_read);
}
void fields(auto& f, OpenDump& r) { f(r.origin, r.files, r.done, r.date, r.time, r.last_id, r.removes_pages, r.has_talk); }
void fields(auto& f, Counters& r) {
  std::vector<FlatSource> flat_sources;  // Empty from format 5 on.
  f(r.last_id, r.last_sequence, r.queued, r.redirects, r.gone, r.failed, r.skipped, r.requests, r.rate_limited,
    r.dictionary_pages, r.pages_by_extractor, r.rechecks, r.last_run, flat_sources, r.last_change, r.outside_pages, r.traffic,
    r.missing, r.behind, r.rendering, r.stale_pages, r.degraded_html_pages, r.wanted_texts, r.open_dump, r.held, r.sources);
  for (const FlatSource& source : flat_sources) r.sources.push_back(upgraded(source));
}
void fields(auto& f, PacerState& r) {
  f(r.backoff, r.crawl_delay, r.last_request, r.hold_until, r.hold_length, r.rate_limited, r.in_use);
}
void fields(auto& f, ProbePage& r) { f(r.url, r.is_wiki, r.signature); }
void fields(auto& f, OutageRecord& r) { f(r.probe_pages, r.streak_signature, r.streak, r.streak_is_of_dead_links, r.challenge_signature); }
void fields(auto& f, Format1RateGroup& r) { f(r.pacer, r.outages); }
void fields(auto& f, RateGroupRecord& r) { OutageRecord format_1_outages; f(r.pacer, format_1_outages, r.next_listing); }
void fields(auto& f, RobotsRecord& r) { f(r.text); }
// clang-format on

}  // namespace wikicrawl::codec

namespace wikicrawl {

template <typename Record>
std::string encode(const Record& record) {
  codec::Writer writer;
  writer(record);
  return std::move(writer).take();
}

template <typename Record>
Record decode(std::string_view bytes) {
  Record record;
  codec::Reader{bytes}(record);
  return record;
}

template <typename Record>
void require_known_fields(std::string_view bytes) {
  Record record;
  codec::Reader reader(bytes);
  reader(record);
  if (reader.skipped_fields()) codec::fail_for_newer_record();
}

#define WIKICRAWL_RECORD(Record)                                \
  template void require_known_fields<Record>(std::string_view); \
  template std::string encode(const Record&);                   \
  template Record decode<Record>(std::string_view)
WIKICRAWL_RECORD(UrlRecord);
WIKICRAWL_RECORD(PageHead);
WIKICRAWL_RECORD(CrawlRecord);
WIKICRAWL_RECORD(Counters);
WIKICRAWL_RECORD(RateGroupRecord);
WIKICRAWL_RECORD(codec::Format1RateGroup);
WIKICRAWL_RECORD(OutageRecord);
WIKICRAWL_RECORD(RobotsRecord);
WIKICRAWL_RECORD(ActivityRecord);
WIKICRAWL_RECORD(FleetRecord);
WIKICRAWL_RECORD(Wiki);
WIKICRAWL_RECORD(WikiSettings);
WIKICRAWL_RECORD(std::vector<RenderProblem>);
WIKICRAWL_RECORD(DataReads);
WIKICRAWL_RECORD(std::vector<UrlId>);
WIKICRAWL_RECORD(std::vector<TemplateEdit>);
#undef WIKICRAWL_RECORD

PackedPage pack_page(const Article& article, std::uint32_t extractor_version) {
  const PageContent& page = article.page;
  PackedPage packed;
  packed.head = {0,
                 page.url,
                 page.title,
                 page.lang,
                 page.namespace_id,
                 page.revision,
                 page.fetched_at,
                 page.source,
                 page.text.empty() ? "" : digest(page.text),
                 static_cast<std::uint32_t>(article.entries.size()),
                 extractor_version};
  if (is_from_wikitext(page.source)) {
    packed.head.rendering = {Rendering::kFirstGeneration, article.render_inputs, 0,
                             !article.render_problems.empty()};
    for (const RenderProblem& problem : article.render_problems)
      packed.head.rendering.errors += problem.is_error() ? problem.count : 0;
  }
  packed.head.rendering.is_degraded = article.is_degraded;
  packed.head.rendering.lacks_shared_data = article.lacks_shared_data;
  codec::Writer headwords;
  for (const Entry& entry : article.entries) {
    headwords(Headword{entry.word == page.title ? std::string_view() : entry.word, entry.lang,
                       entry.lang_code, entry.pos, entry.lemma});
    packed.head.entry_notes.entries_without_sense += entry.senses.empty() ? 1 : 0;
  }
  packed.head.entry_notes.supplemented_word = article.supplemented_word;
  packed.head.entry_notes.has_unknown_parts = article.unknown_parts != UnknownParts{};
  packed.head.headwords = std::move(headwords).take();
  packed.head.page_id = page.ids.page_id;
  const std::string structure = encode_structure(article.structure);
  packed.text = compress_record(encode(codec::TextPart{const_cast<Article&>(article), structure}));
  if (!article.entries.empty()) packed.entries = compress_record(encode(article.entries));
  return packed;
}

std::string pack_original(Original original) {
  // A cookie would be a secret in a store that is passed on.
  if (auto* response = std::get_if<Response>(&original.body))
    std::erase_if(response->headers, [](const Header& header) { return header.name == "set-cookie"; });
  if (!is_compressed(original.body)) bytes_of(original.body) = compress_record(bytes_of(original.body));
  return encode(original);
}

PackedRawPage pack_raw_page(const Wiki& wiki, int namespace_id, const RawPage& page) {
  PackedRawPage packed = raw_page_place(wiki, namespace_id, page.title);
  packed.packed = compress_record(encode(page));
  packed.revision = page.revision;
  packed.time = page.time;
  return packed;
}

RawPage unpack_raw_page(std::string_view packed) { return decode<RawPage>(decompress_record(packed)); }

void for_each_headword(const PageHead& head, const std::function<void(const Headword&)>& visit) {
  for (codec::Reader reader(head.headwords); !reader.at_end();) {
    Headword headword;
    reader(headword);
    if (headword.word.empty()) headword.word = head.title;
    visit(headword);
  }
}

Article unpack_text(const PageHead& head, std::string_view packed, Blocks blocks) {
  Article article;
  PageContent& page = article.page;
  page.url = head.url;
  page.title = head.title;
  page.lang = head.lang;
  page.namespace_id = head.namespace_id;
  page.revision = head.revision;
  page.fetched_at = head.fetched_at;
  page.source = head.source;
  page.ids.page_id = head.page_id;
  codec::TextPart part{article};
  const std::string bytes = decompress_record(packed);
  codec::Reader{bytes}(part);
  if (is_dated_by_edit(head.source) && head.fetched_at > 0) page.edited_at = head.fetched_at;
  if (blocks == Blocks::Without) return article;
  if (!part.structure.empty()) article.structure = decode_structure(part.structure, page.text.size());
  if (article.structure.blocks.empty() && !page.text.empty()) article.structure = paragraphs_of(page.text);
  return article;
}

std::vector<Entry> unpack_entries(const PageHead& head, std::string_view packed) {
  if (head.entry_count == 0) return {};
  auto entries = decode<std::vector<Entry>>(decompress_record(packed));
  for (Entry& entry : entries) {
    entry.url = head.url;
    // The extractors of format 1 found no accents and no grammar.
    if (entry.pronunciations.empty()) {
      for (const std::string& ipa : entry.ipa) entry.pronunciations.push_back({ipa, {}});
    }
    for (Sense& sense : entry.senses) {
      for (const std::string& text :
           std::span(sense.examples).subspan(std::min(sense.usage_examples.size(), sense.examples.size())))
        sense.usage_examples.push_back({text});
    }
    if (entry.inflections.empty()) {
      for (const std::string& form : entry.forms) entry.inflections.push_back({form, {}});
    }
  }
  return entries;
}

std::vector<Entry> unpack_brief_entries(const PageHead& head, std::string_view packed) {
  std::vector<Entry> entries;
  if (head.entry_count == 0) return entries;
  for (codec::BriefEntry& brief : decode<std::vector<codec::BriefEntry>>(decompress_record(packed))) {
    brief.entry.senses.reserve(brief.senses.size());
    for (codec::BriefSense& each : brief.senses) brief.entry.senses.push_back(std::move(each.sense));
    entries.push_back(std::move(brief.entry));
  }
  return entries;
}

Original unpack_original(std::string_view packed) {
  auto original = decode<Original>(packed);
  if (!is_compressed(original.body)) bytes_of(original.body) = decompress_record(bytes_of(original.body));
  return original;
}

}  // namespace wikicrawl
