#include "crawl/listings/titles_file.h"

#include <filesystem>

#include "base/compression.h"
#include "base/error.h"
#include "base/files.h"
#include "base/hash.h"
#include "engines/wikis.h"
#include "frontier/listed_pages.h"
#include "text/list_file.h"

namespace wikicrawl {
namespace {

constexpr std::size_t kBytesInAPiece = 64 << 10;

std::string piece_key(std::uint64_t number) { return "titles " + std::to_string(number); }

std::optional<ListedPage> page_named_by(std::string_view line, const Wiki* wiki, const CrawlRecord& crawl) {
  if (const auto url = contains(line, "://") ? Url::parse(line) : std::nullopt) {
    if (!has(crawl.sites, url->authority())) return std::nullopt;
    return ListedPage{.url = canonical_url(crawl.wikis, *url),
                      .is_wiki_page = find_wiki(crawl.wikis, *url).has_value()};
  }
  const std::string title = wiki != nullptr ? engine_of(*wiki).canonical_title(*wiki, line) : "";
  return title.empty() ? std::nullopt : std::optional(ListedPage{engine_of(*wiki).page_url(*wiki, title)});
}

}  // namespace

TitleList::TitleList(const std::string& path, bool user_says_whole) {
  const std::string bytes = read_file(path);
  digest = wikicrawl::digest(bytes);
  std::string piece;
  const auto end_piece = [&] { pieces.push_back(compress_record(std::exchange(piece, {}))); };
  const std::string heading = visit_list(bytes, path, [&](const std::string& item) {
    piece.append(item).push_back('\n');
    if (piece.size() >= kBytesInAPiece) end_piece();
  });
  is_whole_wiki =
      user_says_whole || (heading == "page_title" &&
                          contains(std::filesystem::path(path).filename().string(), "all-titles-in-ns0"));
  if (!piece.empty()) end_piece();
  if (pieces.empty())
    fail_option("titles", fmt::format("{} lists no title", path), "Put one title or URL on each line.");
}

void save_titles(CrawlTransaction& txn, const TitleList& list) {
  Sources& sources = txn.counters.sources;
  if (all_of_type<TitleFile>(sources).empty()) sources.emplace_back(TitleFile{});
  TitleFile& file = *all_of_type<TitleFile>(sources).front();
  if (file.digest == list.digest && (file.is_whole_wiki || !list.is_whole_wiki)) return;
  file.digest = list.digest;
  file.is_whole_wiki = list.is_whole_wiki;
  if (file.pieces_left == 0) file.pages_found = 0;
  // The piece with the highest number is queued first.
  for (std::size_t left = list.pieces.size(); left > 0; --left)
    txn.store.put_value(piece_key(++file.pieces_left), list.pieces[left - 1]);
}

bool queue_saved_titles(CrawlTransaction& txn, const std::string& origin, const CrawlRecord& crawl) {
  TitleFile* file = find_source<TitleFile>(txn.counters.sources,
                                           [](const TitleFile& saved) { return saved.pieces_left > 0; });
  if (file == nullptr) return false;
  const std::string piece = decompress_record(txn.store.value(piece_key(file->pieces_left)));
  const Wiki* wiki = wiki_at_origin(crawl.wikis, origin);
  Strings unusable;
  for (const std::string_view line : tokens(piece, "\n")) {
    const std::optional<ListedPage> page = page_named_by(line, wiki, crawl);
    if (!page) unusable.emplace_back(line);
    if (page && add_titled_page(txn, *page, file->is_whole_wiki)) ++file->pages_found;
  }
  if (!unusable.empty()) {
    txn.log_lines.emplace_back(
        log::Level::Info, fmt::format("--titles: passed over {} that the site cannot have, such as \"{}\"",
                                      counted(unusable.size(), "line"), unusable[0]));
  }
  txn.store.put_value(piece_key(file->pieces_left), "");
  if (--file->pieces_left > 0) return true;
  file->origin = origin;
  file->listed = file->pages_found;
  file->is_complete = file->is_whole_wiki;
  return false;
}

}  // namespace wikicrawl
