#pragma once

#include <filesystem>
#include <optional>

#include "url/url.h"

// Where the files in a folder of saved pages were on the web.
namespace wikicrawl {

/// Returns whether the file is a page, by its name or its first bytes.
bool is_saved_page(const std::filesystem::path& file);

/// Returns whether a folder has the name of a site, as wget gives it: "example.org" or "127.0.0.1:8080".
bool is_named_like_site(std::string_view name);

/// What a saved page says of its own address.
struct SavedAddress {
  explicit SavedAddress(std::string_view html);

  std::optional<Url> own;      ///< The browser's note, or the canonical link.
  std::optional<Url> on_site;  ///< That, or any other address on its site.
  std::string page_name;       ///< Of a page of MediaWiki.
  bool is_wiki_page = false;
};

/// Returns the reference to a file from the folder's root, without what wget has added to its name.
std::string reference_to(std::string_view path, const SavedAddress& address);

}  // namespace wikicrawl
