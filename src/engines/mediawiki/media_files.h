#pragma once

#include <string>
#include <string_view>

namespace wikicrawl::mediawiki {

/// Returns whether a file's name is that of a recording.
bool is_audio_file(std::string_view name);

/// Returns the address of a file that a page shows. A Wiktionary's files are on Wikimedia Commons, and any
/// other wiki is asked through Special:FilePath.
std::string url_of_file(std::string_view name, std::string_view page_url);

/// Returns the address of the MP3 that Commons makes of a recording; empty for a file elsewhere.
std::string url_of_mp3(std::string_view file_url);

}  // namespace wikicrawl::mediawiki
