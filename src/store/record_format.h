#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/article.h"
#include "model/records.h"

namespace wikicrawl {

/// Encodes a record of records.h, or a list of ids. decode() throws Error on damage.
template <typename Record>
std::string encode(const Record& record);
template <typename Record>
Record decode(std::string_view bytes);
/// Throws NewerStore if decoding and encoding the record again would lose fields.
template <typename Record>
void require_known_fields(std::string_view bytes);

/// Packs a page without its `original`, which pack_original() gives.
PackedPage pack_page(const Article& article, std::uint32_t extractor_version);
std::string pack_original(Original original);
PackedRawPage pack_raw_page(const Wiki& wiki, int namespace_id, const RawPage& page);

/// Visits the headword of each entry, in their order. The views are valid during the visit.
void for_each_headword(const PageHead& head, const std::function<void(const Headword&)>& visit);
enum class Blocks : std::uint8_t { Without, With };
/// Returns the article without its entries. The lines of a page that was stored without blocks become
/// paragraphs.
Article unpack_text(const PageHead& head, std::string_view packed, Blocks blocks = Blocks::Without);
std::vector<Entry> unpack_entries(const PageHead& head, std::string_view packed);
/// Unpacks only what word lists need of entries, which is quicker: senses, forms and pronunciations.
std::vector<Entry> unpack_brief_entries(const PageHead& head, std::string_view packed);
Original unpack_original(std::string_view packed);
RawPage unpack_raw_page(std::string_view packed);

}  // namespace wikicrawl
