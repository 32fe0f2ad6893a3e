#include <zim/archive.h>
#include <zim/item.h>

#include <filesystem>
#include <fstream>

#include "base/error.h"
#include "engines/mediawiki/titles.h"
#include "engines/mediawiki/wikimedia.h"
#include "engines/mediawiki/wiktionary.h"
#include "importing/formats.h"
#include "importing/kiwix_page.h"
#include "model/licence.h"
#include "text/languages.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

/// Runs `action`, and turns libzim's own exceptions into Errors.
template <typename Action>
auto with_libzim(const Action& action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    fail_input(fmt::format("its ZIM data is cut or damaged ({})",
                           printable(std::string_view(error.what()).substr(0, 120))));
  }
}

bool is_html(const zim::Item& item) { return item.getMimetype().starts_with("text/html"); }

class Zim final : public ImportFormat {
 public:
  explicit Zim(const std::string& path)
      : archive_(path), count_(archive_.getEntryCount()), size_(archive_.getFilesize()) {
    time_ = parse_iso_time(metadata("Date") + "T00:00:00Z").value_or(0);
    read_scope();
    read_wiki();
  }

  [[nodiscard]] Provenance source() const override { return Provenance::Zim; }

  [[nodiscard]] std::optional<std::pair<std::uint64_t, std::uint64_t>> own_progress() const override {
    return std::pair(size_ / std::max<std::uint64_t>(count_, 1) * next_, size_);
  }

  /// Reads the next entry. A record is the title, the title that it redirects to and the HTML, joined by line
  /// breaks. Entries are read in the order of their clusters, so that each is decompressed once.
  std::optional<std::string> next_record() override {
    return with_libzim([&]() -> std::optional<std::string> {
      if (next_ == count_) {
        if (archive_.hasChecksum() && !archive_.check()) throw std::runtime_error("its checksum is wrong");
        return std::nullopt;
      }
      const zim::Entry entry = archive_.getEntryByClusterOrder(next_++);
      const zim::Item item = entry.getItem(true);
      if (!is_html(item) || entry.getPath().starts_with("-/") || item.getPath() == generated_index_ ||
          title_of(item.getPath(), "").starts_with("_categories_partials_"))
        return "";
      if (entry.isRedirect())
        return title_of(entry.getPath(), entry.getTitle()) + "\n" +
               title_of(item.getPath(), item.getTitle()) + "\n";
      return title_of(item.getPath(), item.getTitle()) + "\n\n" +
             (item.getSize() <= kMaxRecordBytes ? std::string(item.getData()) : "");
    });
  }

  [[nodiscard]] std::optional<ImportedPage> parse(std::string record) const override {
    if (record.empty()) return std::nullopt;
    KiwixPage stored(after(after(record, "\n"), "\n"));
    ImportedPage page{.title = mediawiki::normalise_title(stored.page_name.empty() ? before(record, "\n")
                                                                                   : stored.page_name),
                      .redirect = std::string(before(after(record, "\n"), "\n")),
                      .revision = is_mini_ ? 0 : stored.revision,
                      .time = time_,
                      .is_abridged = is_mini_};
    if (!stored.redirect.empty()) page.redirect = linked_title(page.title, stored.redirect);
    if (has_html_suffixes_)
      stored.html = replace_all(replace_all(stored.html, ".html\" title=", "\" title="), ".html#", "#");
    page.body = Html{std::move(stored.html), printable(stored.licence)};
    page.is_unreadable = stored.is_placeholder;
    return page.title.empty() ? std::nullopt : std::optional(std::move(page));
  }

 private:
  [[nodiscard]] std::string metadata(const std::string& name) const {
    return has(archive_.getMetadataKeys(), name) ? archive_.getMetadata(name) : "";
  }

  /// Returns an entry's title. The old layout keeps articles under A/, and old files add .html.
  [[nodiscard]] std::string title_of(std::string_view path, std::string_view shown_title) const {
    if (!archive_.hasNewNamespaceScheme() && path.starts_with("A/")) path.remove_prefix(2);
    if (path.ends_with(".html") && !shown_title.ends_with(".html")) path.remove_suffix(5);
    return printable(path);
  }

  [[nodiscard]] std::string linked_title(const std::string& from, const std::string& address) const {
    const auto target = require_url("https://zim.invalid/" + percent_encode(from, "%?#")).resolve(address);
    return target ? title_of(percent_decode(target->path.substr(1)), "") : "";
  }

  /// Finds out whether the file has the whole wiki. Kiwix names a file PROJECT_LANGUAGE_SELECTION, where
  /// "all" is the whole wiki.
  void read_scope() {
    const std::string name = metadata("Name");
    const auto words = split(name, '_');
    is_mini_ = metadata("Flavour") == "mini" || contains(metadata("Tags"), "_details:no") ||
               has(split(metadata("Tags"), ';'), "nodet");
    says_it_is_whole = has(words, "all");
    if (words.size() > 2 && !says_it_is_whole) why_not_whole = "is a selection of the wiki's pages";
    if (is_mini_) why_not_whole = "has only the introduction of each article";
  }

  /// Finds the file's wiki. Only newer files name their wiki, but the pages link to it.
  void read_wiki() {
    constexpr int kPagesAsked = 20;
    const std::string source = metadata("Source");
    std::optional<Url> example;
    int asked = 0;
    for (zim::entry_index_type i = 0; i < count_ && !example && asked < kPagesAsked; ++i) {
      const zim::Entry entry = archive_.getEntryByClusterOrder(i);
      if (entry.isRedirect() || !is_html(entry.getItem())) continue;
      ++asked;
      example = KiwixPage(std::string(entry.getItem().getData())).wiki_url;
      has_html_suffixes_ = entry.getPath().ends_with(".html");
    }
    if (!example && !source.empty())
      example = Url::parse(contains(source, "//") ? source : "https://" + source);
    wiki.emplace().language = shortest_language_code(before(metadata("Language"), ","));
    wiki->is_wiktionary =
        is_wiktionary(example ? example->host : "", metadata("Creator") + " " + metadata("Title"));
    if (!example) return;
    wiki->licence = usual_licence(example->host);
    example->query = example->path.ends_with(".php") ? example->query : std::nullopt;
    wiki->layout = mediawiki::guess_layout(*example).value_or(
        WikiLayout{example->resolve(example->path == "/" ? "/wiki/" : "/").value(), ""});
    add_namespaces();
    std::string main_page = "Main Page";
    if (archive_.hasMainEntry()) {
      const zim::Item item = archive_.getMainEntry().getItem(true);
      const std::string title = title_of(item.getPath(), item.getTitle());
      // A selection starts at a list of its pages, which the wiki does not have.
      const bool is_generated = title == "index" && KiwixPage(std::string(item.getData())).revision == 0 &&
                                item.getTitle() != title;
      if (is_generated) generated_index_ = item.getPath();
      if (!is_generated) main_page = mediawiki::normalise_title(title);
    }
    main_page_url = mediawiki::url_of(wiki->layout, main_page);
  }

  /// Adds the usual namespaces to the wiki. The file names no namespaces, but Kiwix takes pages from some
  /// that hold no articles.
  void add_namespaces() {
    if (const auto known = mediawiki::wikimedia_settings(*wiki, "")) {
      for (const NamespaceSettings& space : known->namespaces) {
        if (!space.name.empty()) mediawiki::learn_namespace(*wiki, {space.name, space.id});
      }
    }
  }

  const zim::Archive archive_;
  const zim::entry_index_type count_;
  const std::uint64_t size_;
  zim::entry_index_type next_ = 0;
  std::int64_t time_ = 0;
  bool is_mini_ = false;
  bool has_html_suffixes_ = false;
  std::string generated_index_;
};

}  // namespace

std::optional<std::string> find_zim(const std::string& path) {
  std::error_code ignored;
  const std::string first = std::filesystem::exists(path, ignored) ? path : path + "aa";
  std::string magic(4, '\0');
  if (std::filesystem::is_regular_file(first, ignored)) std::ifstream(first).read(magic.data(), 4);
  return magic == "ZIM\x04" ? std::optional(first) : std::nullopt;
}

bool is_later_zim_part(const std::string& path) {
  const std::string whole = path.substr(0, path.size() - std::min<std::size_t>(path.size(), 2));
  return whole.ends_with(".zim") && !path.ends_with("aa") && find_zim(whole + "aa");
}

std::unique_ptr<ImportFormat> zim_format(const std::string& path) {
  // libzim finds the parts by the name of the whole.
  return with_libzim([&] {
    return std::make_unique<Zim>(path.ends_with(".zimaa") ? path.substr(0, path.size() - 2) : path);
  });
}

}  // namespace wikicrawl
