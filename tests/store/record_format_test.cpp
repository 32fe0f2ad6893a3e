// Pins how the bytes of each released record are read. Each field has a value of its own, so that two fields
// cannot be swapped unnoticed; a run of flags takes two records for that.
#include "store/record_format.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

namespace wikicrawl::testing {
namespace {

std::string hex(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) text += fmt::format("{:02x}", static_cast<unsigned char>(byte));
  return text;
}

std::string unhex(std::string_view text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); i += 2)
    bytes += static_cast<char>((hex_value(text[i]) * 16) + hex_value(text[i + 1]));
  return bytes;
}

/// Returns the current bytes of a record that a release wrote.
template <typename Record>
std::string upgraded(std::string_view released) {
  return hex(encode(decode<Record>(unhex(released))));
}

template <typename Record>
std::string bytes_of(const Record& record) {
  EXPECT_EQ(encode(decode<Record>(encode(record))), encode(record));
  return hex(encode(record));
}

Instant at(double seconds) { return Instant(Seconds(seconds)); }

TEST(ReleasedBytes, OfAUrl) {
  UrlRecord url{.id = 300,
                .url = "u",
                .state = UrlState::Gone,
                .depth = {2},
                .referrer = 3,
                .queue = 5,
                .preferred = true,
                .rank = 6,
                .sequence = 7,
                .attempts = 8,
                .hops = 9,
                .answered = true,
                .target = 10,
                .skip = SkipReason::Robots,
                .reason = "r",
                .answered_at = 11,
                .unanswered_tries = 14,
                .listing = ListingPlace{ListingKind::CategoryPage, 13, "c"}};
  EXPECT_EQ(bytes_of(url),
            upgraded<UrlRecord>("22ac02017504020305010607080900010a06726f626f747301720b0c00030d0001630e"));
  url.listing.reset();
  url.revision = 12;
  url.listed_in_run = 13;
  EXPECT_EQ(bytes_of(url),
            upgraded<UrlRecord>("22ac02017504020305010607080900010a06726f626f747301720b0c00000d0001630e"));
  url = {.id = 1,
         .state = UrlState::Read,
         .depth = Depth::start().on_side(true),
         .preferred = true,
         .expects_wiki = true,
         .conditional = true};
  EXPECT_EQ(bytes_of(url), upgraded<UrlRecord>("1c01000681808080060000010000000001000000000000010000000000"));
}

TEST(ReleasedBytes, OfAPage) {
  Article article{.runs = {{4, "fr"}}, .linked_titles = {"L"}};
  article.page = {.url = "u",
                  .title = "t",
                  .description = "d",
                  .lang = "en",
                  .namespace_id = -1,
                  .revision = 2,
                  .fetched_at = 3,
                  .source = Provenance::Enterprise,
                  .categories = {"c"},
                  .text = "x",
                  .licence = "l"};
  article.entries = {{.word = "w",
                      .lang = "n",
                      .lang_code = "k",
                      .pos = "p",
                      .lemma = false,
                      .form_of = {"f"},
                      .senses = {{.gloss = "g", .labels = {"a"}, .form_of = {"b"}, .inflected = true}},
                      .ipa = {"i"},
                      .forms = {"s"},
                      .labelled_forms = {{.form = "o", .labels = {"e"}}}}};
  PackedPage page = pack_page(article, 1);
  page.head.id = 5;
  page.head.extractor_version = 6;
  page.head.validators = {"v"};
  EXPECT_EQ(bytes_of(page.head),
            upgraded<PageHead>(
                "43050175017402656effffffffffffffffff01010201030a656e7465727072697365105c7401c0ec22eeeeeaf0"
                "6c6480b2cd1101060101760a090177016e016b01700000"));
  Article read = unpack_text(page.head, unhex("0036144f72120164010163016c017801040402667201014c"));
  read.entries = unpack_entries(
      page.head,
      unhex("004af6093101240177016e016b01700001016601090167010161010162010101690101730105016f010165"));
  article.entries[0].pronunciations = {{"i", {}}};
  article.entries[0].inflections = {{"s", {}}};
  article.page.edited_at = article.page.fetched_at;  // A dump's time is that of the edit.
  EXPECT_EQ(pack_page(read, 1).text, pack_page(article, 1).text);
  EXPECT_EQ(pack_page(read, 1).entries, pack_page(article, 1).entries);
  EXPECT_EQ(pack_original(unpack_original(unhex("110175cb010104016e017606003f84d84462"))),
            pack_original({"u", Response{.status = 203, .headers = {{"n", "v"}}, .body = "b"}}));
}

TEST(ReleasedBytes, OfTheCrawl) {
  CrawlRecord crawl{
      .start_urls = {"a"}, .sites = {"b"}, .blocked = "c", .public_sites = {"d"}, .private_sites = {"e"}};
  crawl.settings = {.contact = "f",
                    .agent = "g",
                    .ca_file = "h",
                    .min_interval = Seconds(1),
                    .max_interval = Seconds(2),
                    .concurrency = 3,
                    .timeout = Seconds(4),
                    .max_attempts = 5,
                    .give_up_after = Seconds(6),
                    .only_lang = "i",
                    .categories = {"j"},
                    .allow_api = true};
  crawl.settings.scope = {.max_depth = 7,
                          .include = {"k"},
                          .exclude = {"l"},
                          .prefer = {"m"},
                          .namespaces = {8},
                          .links = LinkScope::Follow,
                          .external_depth = 9};
  crawl.wikis = {{.layout = {require_url("http://n:10/o?p"), "q"},
                  .language = "r",
                  .site_name = "s",
                  .own_namespaces = {{"t", 11}},
                  .is_wiktionary = true,
                  .api_path = "u",
                  .licence = "v"}};
  EXPECT_EQ(bytes_of(crawl),
            upgraded<CrawlRecord>(
                "740101610101624101660167016880808080808080f83f80808080808080804003808080808080808840058080"
                "80808080808c400e0701016b01016c01016d01080209016901016a010122100468747470016e023130022f6f01"
                "0170017101720173010301740b0101750001760163010164010165"));
}

TEST(ReleasedBytes, OfTheCounters) {
  Counters counters{.last_id = 1,
                    .last_sequence = 2,
                    .queued = 3,
                    .redirects = 4,
                    .gone = 5,
                    .failed = 6,
                    .skipped = {{SkipReason::Depth, 7}},
                    .requests = 8,
                    .rate_limited = 9,
                    .dictionary_pages = 10,
                    .pages_by_extractor = {11},
                    .rechecks = 12,
                    .last_run = 13,
                    .last_change = 14,
                    .outside_pages = 15};
  counters.traffic = {.answers = {{16, 17}}, .fetch = {{18}, Seconds(1)}, .parse = {{19}}, .commit = {{20}}};
  EXPECT_EQ(bytes_of(counters),
            upgraded<Counters>(
                "3201020304050601070564657074680708090a010b0c0d000e0f18010210110b011280808080808080f83f0301"
                "130003011400"));
}

TEST(ReleasedBytes, OfEachKindOfSource) {
  const auto bytes_with = [](const Source& source) { return bytes_of(Counters{.sources = {source}}); };
  EXPECT_EQ(bytes_with(PageListing{.origin = "o",
                                   .kind = SourceKind::CategoryPages,
                                   .subject = "s",
                                   .is_complete = true,
                                   .listed = 4,
                                   .since = 5,
                                   .announced = 6,
                                   .run = {.state = SourceState::Done,
                                           .number = 7,
                                           .pending_urls = 8,
                                           .pages_found = 9,
                                           .began_at = 10,
                                           .compares = true,
                                           .failure = "n"}}),
            upgraded<Counters>(
                "34000000000000000000000000000118016f0302017301040501060708090a0100000000016e000000000a0002"
                "0000020000020000"));
  EXPECT_EQ(bytes_with(ChangeFeed{.origin = "o",
                                  .since = 4,
                                  .run = {.state = SourceState::Failed,
                                          .number = 6,
                                          .pending_urls = 7,
                                          .began_at = 8,
                                          .compares = true,
                                          .failure = "n",
                                          .is_closed = true},
                                  .known_pages_only = true,
                                  .refresh = RefreshStage::ChangesRequested,
                                  .run_before_refresh = 9}),
            upgraded<Counters>(
                "32000000000000000000000000000116016f05030000000400060700080101000001016e020900000a00020000"
                "020000020000"));
  EXPECT_EQ(bytes_with(ChangeFeed{.is_stale = true}),
            upgraded<Counters>(
                "30000000000000000000000000000114000500000000000000000000000000010000000000000a000200000200"
                "00020000"));
  EXPECT_EQ(bytes_with(TitleFile{
                .digest = "s", .is_whole_wiki = true, .listed = 5, .pieces_left = 6, .pages_found = 7}),
            upgraded<Counters>(
                "3a00000000000000000000000000011e000401017300050000ffffffffffffffffff0106070000000100000000"
                "0000000a00020000020000020000"));
  EXPECT_EQ(bytes_with(ImportedFile{.origin = "o",
                                    .identity = "s",
                                    .state = SourceState::Failed,
                                    .failure = "n",
                                    .is_whole_wiki = true,
                                    .size = 5,
                                    .records_done = 7,
                                    .newest_edit = 8,
                                    .pages = 4}),
            upgraded<Counters>(
                "34000000000000000000000000000118016f060301730004000105000700080000010000016e000000000a0002"
                "0000020000020000"));
}

TEST(ReleasedBytes, OfASite) {
  RateGroupRecord site{.next_listing = at(6)};
  site.pacer = {.backoff = Seconds(1),
                .crawl_delay = Seconds(2),
                .last_request = at(3),
                .hold_until = at(4),
                .hold_length = Seconds(5),
                .rate_limited = true};
  EXPECT_EQ(bytes_of(site),
            upgraded<RateGroupRecord>(
                "452f80808080808080f83f80808080808080804080808080808080844080808080808080884080808080808080"
                "8a4001000b010401750107080109010a808080808080808c40"));
  EXPECT_EQ(bytes_of(RobotsRecord{"r"}), "020172");
}

TEST(ReleasedBytes, OfTheFleet) {
  const ActivityRecord activity{
      .waiting = "w", .unresponsive_count = 2, .unresponsive = {{"h", "r"}}, .noted_at = 3, .waits_until = 4};
  const WorkerRecord worker{
      .name = "n", .expires = at(5), .groups = {6}, .activity = activity, .refreshes = true};
  EXPECT_EQ(bytes_of(FleetRecord{.workers = {worker}, .finished = {{7, "f"}}, .joins = 8}),
            "22011a016e808080808080808a4001060b017702010401680172030401010307016608");
}

}  // namespace
}  // namespace wikicrawl::testing
