#include <sys/stat.h>

#include <map>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/sorter.h"
#include "importing/formats.h"
#include "importing/saved_pages.h"

namespace wikicrawl {
namespace {

namespace fs = std::filesystem;

/// Makes the links that wget's --convert-links has pointed at files lead to a wiki's pages again.
std::string with_wiki_links(std::string_view html) {
  return replace_all(
      replace_all(replace_all(html, ".html\" title=", "\" title="), ".html\" class=", "\" class="), ".html#",
      "#");
}

/// A folder of one site's saved pages: a mirror, or what a browser has saved.
class HtmlFolder final : public ImportFormat {
 public:
  HtmlFolder(const std::string& path, const std::string& url) : root_(fs::canonical(path)) {
    list_files();
    cursor_.emplace(files_);
    find_site(url);
  }

  [[nodiscard]] Provenance source() const override { return Provenance::Folder; }
  [[nodiscard]] std::optional<std::pair<std::uint64_t, std::uint64_t>> own_progress() const override {
    return std::pair(read_, size_);
  }

  /// Returns a file's path, a NUL and its time, a NUL and its bytes.
  std::optional<std::string> next_record() override {
    if (!cursor_->next()) return std::nullopt;
    const std::string path(cursor_->key);
    const std::string file = root_ / path;
    struct stat facts{};
    const bool is_readable =
        stat(file.c_str(), &facts) == 0 && static_cast<std::uint64_t>(facts.st_size) <= kMaxRecordBytes;
    read_ += static_cast<std::uint64_t>(facts.st_size);
    return fmt::format("{1}{0}{2}{0}{3}", '\0', path, facts.st_mtime, is_readable ? read_or_warn(file) : "");
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    constexpr std::string_view kSeparator("\0", 1);
    const std::string_view path = before(record, kSeparator);
    const std::string_view html = after(after(record, kSeparator), kSeparator);
    SavedAddress address(html);
    address.is_wiki_page |= base_.path.ends_with("/wiki/");
    // A view such as an old revision names the article as its canonical address.
    const bool knows_better = address.own && !is_mirror_ && !contains(path, "?");
    const Url url = !knows_better    ? base_.resolve(reference_to(path, address)).value_or(base_)
                    : is_site_given_ ? address.own->on_origin_of(base_)
                                     : *address.own;
    const bool has_suffixes =
        address.is_wiki_page && path.ends_with(".html") && !address.page_name.ends_with(".html");
    return ImportedPage{.url = url.normalised().str(),
                        .time = parse_integer(before(after(record, kSeparator), kSeparator)).value_or(0),
                        .body = Response{.status = 200,
                                         .headers = {{"content-type", "text/html"}},
                                         .body = has_suffixes ? with_wiki_links(html) : std::string(html)},
                        .is_unreadable = html.empty()};
  }

 private:
  static std::string read_or_warn(const std::string& file) try {
    return read_file(file);
  } catch (const Error& error) {
    log::warn("{}", error.cause());
    return "";
  }

  static void for_each_page_in(const fs::path& folder,
                               const std::function<void(const fs::directory_entry&)>& visit) {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      // A browser saves a page's frames and images in NAME_files.
      const std::string name = entry->path().filename();
      const std::string stem =
          name.ends_with("_files") ? entry->path().parent_path() / name.substr(0, name.rfind('_')) : "";
      if (name.starts_with('.') ||
          (!stem.empty() && (fs::exists(stem + ".html") || fs::exists(stem + ".htm"))))
        entry.disable_recursion_pending();
      if (entry->is_regular_file() && is_saved_page(entry->path())) visit(*entry);
    }
  }

  /// Lists the pages. If all of them are in folders that are named like sites, it takes the one with the
  /// most.
  void list_files() {
    std::map<std::string, std::uint64_t> by_folder;
    for_each_page_in(root_, [&](const fs::directory_entry& entry) {
      const std::string path = entry.path().lexically_relative(root_);
      ++by_folder[contains(path, "/") && is_named_like_site(before(path, "/"))
                      ? std::string(before(path, "/"))
                      : ""];
    });
    if (by_folder.empty())
      fail_input("the folder has no saved HTML page", "To import dumps or archives, name the files.");
    if (!by_folder.contains("")) {
      root_ /=
          std::ranges::max_element(by_folder, {}, [](const auto& folder) { return folder.second; })->first;
      if (by_folder.size() > 1)
        log::warn("only {} is imported, as a store holds one wiki. The folder has {}.", root_.string(),
                  counted(by_folder.size(), "site"));
    }
    for_each_page_in(root_, [&](const fs::directory_entry& entry) {
      files_.add(entry.path().lexically_relative(root_).string(), "");
      size_ += entry.file_size();
    });
  }

  /// Finds the address of the folder: from --url, from its name, or from its first pages.
  void find_site(const std::string& url) {
    constexpr int kPagesAsked = 20;
    std::optional<Url> example;
    Sorter::Cursor file(files_);
    for (int asked = 0; asked < kPagesAsked && !example && file.next(); ++asked) {
      const fs::path path = root_ / file.key;
      if (fs::file_size(path) <= kMaxRecordBytes) example = SavedAddress(read_or_warn(path)).on_site;
    }
    const std::string name = root_.filename();
    is_site_given_ = !url.empty();
    if (is_site_given_) {
      const Url given = require_url(url, "url");
      base_ = given.path.ends_with('/') ? given : given.resolve("/").value();
      is_mirror_ = name == given.authority();
    } else if (is_named_like_site(name) &&
               (!example || example->authority() == name || contains(name, ":"))) {
      const bool is_plain =
          example && example->authority() == name ? example->scheme == "http" : contains(name, ":");
      base_ = require_url((is_plain ? "http://" : "https://") + name + "/");
      is_mirror_ = true;
    } else if (example) {
      base_ = example->resolve("/").value();
    } else {
      base_ = require_url("https://unknown.invalid/");
      names_no_site = true;
    }
  }

  fs::path root_;
  Sorter files_;
  std::optional<Sorter::Cursor> cursor_;
  Url base_;
  bool is_site_given_ = false;
  bool is_mirror_ = false;  ///< The path of each file is that of its URL.
  std::uint64_t size_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace

std::unique_ptr<ImportFormat> html_folder_format(const std::string& path, const std::string& url) try {
  return std::make_unique<HtmlFolder>(path, url);
} catch (const fs::filesystem_error& error) {
  fail_input(
      fmt::format("{} cannot be read: {}", error.path1().empty() ? "a part of it" : error.path1().string(),
                  error.code().message()),
      "Check its permissions.");
}

}  // namespace wikicrawl
