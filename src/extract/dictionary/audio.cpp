#include "extract/dictionary/audio.h"

#include "engines/mediawiki/media_files.h"
#include "extract/text_builder.h"
#include "text/unicode.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

using html::Node;
using html::Tag;

/// Returns the name of the file that an element plays or links to, or an empty string.
std::string file_of(const Node& node) {
  std::string name = node.attribute("data-mwtitle");
  for (const std::string_view attribute : {"resource", "href", "src"}) {
    if (!name.empty() || !node.may_have_attribute(attribute)) continue;
    const std::string address = node.attribute(attribute);
    const std::string_view path = before(address, "?");
    if (!mediawiki::is_audio_file(path) || contains(path, "/transcoded/")) continue;
    name = percent_decode(path.substr(path.rfind('/') + 1));
    name.erase(0, name.find(':') + 1);
  }
  return mediawiki::is_audio_file(name) && is_valid_utf8(name)
             ? capitalised(clean_line(replace_all(name, "_", " ")))
             : "";
}

/// Returns the accents in brackets on the recording's line, as in "Audio (US)".
Strings accents_beside(const Node& player, const Edition& edition) {
  constexpr std::size_t kMostNodes = 100;
  const Node* line = &player;
  while (line->parent() != nullptr && !line->is(Tag::Li) && !line->is(Tag::Dd)) line = line->parent();
  Strings accents;
  if (line->descendants().size() > kMostNodes) return accents;
  const std::string text = line->text();
  for (const std::string_view name : tokens(before(after(before(text, ":"), "("), ")"), ",;")) {
    if (is_letter(first_code_point(name)) && !edition.pronunciation.not_accents.any_in(name))
      add_once(accents, edition.accent(name));
  }
  return accents;
}

}  // namespace

void read_audio(const Section& section, const Edition& edition, Entry& entry) {
  constexpr std::size_t kMostFiles = 200;
  for (const Node& node : section.nodes) {
    if (node.is(Tag::Text) || entry.audio.size() >= kMostFiles) continue;
    std::string file = file_of(node);
    if (file.empty() ||
        std::ranges::any_of(entry.audio, [&](const Audio& each) { return each.file == file; }))
      continue;
    std::string url = mediawiki::url_of_file(file, entry.url);
    entry.audio.push_back({std::move(file), std::move(url), accents_beside(node, edition)});
  }
}

}  // namespace wikicrawl
