#include "download/dump_server.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "engines/mediawiki/wikimedia.h"
#include "html/document.h"
#include "model/dump_name.h"
#include "model/rate_group.h"
#include "url/percent.h"

namespace wikicrawl {
namespace {

using Files = std::vector<RemoteFile>;

bool is_checksum(std::string_view text) {
  return (text.size() == 32 || text.size() == 40 || text.size() == 64) &&
         std::ranges::all_of(text, [](char c) { return hex_value(c) >= 0; });
}

Url within(const Url& folder, std::string_view name) {
  return folder.resolve("./" + percent_encode_all_but(name, "/")).value();
}

/// Reads a list of files, as sha256sum writes it.
Files files_in_list(std::string_view list, const Url& folder) {
  Files files;
  for (const std::string_view line : tokens(list, "\n")) {
    const auto words = tokens(line, " \t*");
    if (words.size() == 2 && is_checksum(words[0]))
      files.push_back({within(folder, words[1].substr(words[1].rfind('/') + 1)), std::string(words[0])});
  }
  return files;
}

/// Reads the files of a dumpstatus.json: those of one job if it is done, or with an empty name those of all
/// jobs.
Files files_in_status(const std::string& text, const std::string& job, const Url& folder) try {
  constexpr int kDeepest = 8;
  const auto status = nlohmann::json::parse(
      text, [](int depth, auto /*event*/, auto& /*value*/) { return depth < kDeepest; });
  Files files;
  for (const auto& [name, facts] : status.at("jobs").items()) {
    if (!job.empty() && (name != job || facts.value("status", "") != "done")) continue;
    const nlohmann::json listed = facts.value("files", nlohmann::json::object());
    for (const auto& [file, details] : listed.items()) {
      const std::string checksum = details.value("sha1", details.value("md5", ""));
      files.push_back(
          {within(folder, file.substr(file.rfind('/') + 1)), is_checksum(checksum) ? checksum : ""});
    }
  }
  return files;
} catch (const nlohmann::json::exception&) {
  return {};
}

/// Adds the subfolders of a server's listing that are named by a date, as the date's digits and the folder.
void add_dated_folders(PoliteClient& client, const Url& parent,
                       std::vector<std::pair<std::string, Url>>& folders) {
  const html::Document listing(client.text_at(parent).value_or(""));
  for (const html::Node& node : listing.root().descendants()) {
    if (!node.is(html::Tag::A)) continue;
    const std::string address(node.attribute("href"));
    const auto steps = tokens(address, "/");
    const std::string digits = replace_all(steps.empty() ? "" : steps.back(), "-", "");
    if (digits.size() == 8 && std::ranges::all_of(digits, is_digit))
      folders.emplace_back(digits, within(parent, std::string(steps.back()) + "/"));
  }
}

/// Returns the parts of the dump in a folder, or none if it is unfinished.
Files parts_in(PoliteClient& client, const Url& folder) {
  Files files;
  if (contains(folder.path, "/mediawiki_content_current/")) {
    const Url parts = within(folder, "xml/bzip2/");
    files = files_in_list(client.text_at(within(parts, "SHA256SUMS")).value_or(""), parts);
  } else if (const auto status = client.text_at(within(folder, "dumpstatus.json"))) {
    for (const char* job : {"articlesmultistreamdump", "articlesdump", "articlesmultistreamdumprecombine",
                            "articlesdumprecombine"}) {
      if (files.empty()) files = files_in_status(*status, job, folder);
    }
  }
  std::erase_if(files, [](const RemoteFile& file) {
    return !contains(file.url.path.substr(file.url.path.rfind('/')), ".xml");
  });
  std::ranges::stable_sort(files, {}, [](const RemoteFile& file) {
    return part_of_dump(file.url.path).value_or(DumpPart{}).first_page;
  });
  return files;
}

}  // namespace

std::string database_of(const std::string& wiki) {
  if (ByteSet("_", true).span(wiki) == wiki.size() && contains(wiki, "wik")) return wiki;
  const auto url = Url::parse(contains(wiki, "//") ? wiki : "https://" + wiki);
  if (std::string known = url ? mediawiki::wikimedia_database(url->host) : ""; !known.empty()) return known;
  const auto labels = split(url ? std::string_view(url->host) : "", '.');
  if (!url || rate_group_of(*url) != "Wikimedia" || labels.size() < 2 ||
      (labels.size() == 2 && labels[0] != "wikidata" && labels[0] != "mediawiki")) {
    fail_option("dump-of", fmt::format("{} is no wiki of Wikimedia", wiki),
                "Give an address such as https://en.wiktionary.org, or a database's name such as "
                "enwiktionary. For another site, give its dump's own URL to import.");
  }
  const std::string project(labels[labels.size() - 2]);
  if (project == "wikidata" || project == "mediawiki") return project + "wiki";
  return replace_all(labels[0], "-", "_") +
         (project == "wikipedia" || project == "wikimedia" ? "wiki" : project);
}

std::vector<RemoteFile> newest_dump(PoliteClient& client, const Url& server, const std::string& database) {
  const Url root = server.path.ends_with('/') ? server : require_url(server.str() + "/");
  std::vector<std::pair<std::string, Url>> folders;
  // On the same day the older layout wins, as its dump leaves out talk and user pages.
  add_dated_folders(client, within(root, database + "/"), folders);
  add_dated_folders(client, within(root, "other/mediawiki_content_current/" + database + "/"), folders);
  std::ranges::stable_sort(folders, std::greater{}, [](const auto& folder) { return folder.first; });
  for (const auto& [date, folder] : folders) {
    if (Files files = parts_in(client, folder); !files.empty()) return files;
  }
  fail(fmt::format("{} has no {}dump of {}, or does not let it be listed", root.str(),
                   folders.empty() ? "" : "finished ", database),
       "Check the wiki's address, or name a mirror with --dump-server.");
}

RemoteFile with_checksum(PoliteClient& client, const Url& url) {
  const Url folder = url.resolve(".").value();
  const std::string name = percent_decode(url.path.substr(folder.path.size()));
  for (const std::string& list :
       {name + ".sha256", std::string("SHA256SUMS"), std::string("dumpstatus.json")}) {
    const std::string text = client.text_at(within(folder, list)).value_or("");
    if (list.starts_with(name) && is_checksum(before(trim(text), " ")))
      return {url, std::string(before(trim(text), " "))};
    for (const RemoteFile& file :
         list.ends_with(".json") ? files_in_status(text, "", folder) : files_in_list(text, folder)) {
      if (file.url == within(folder, name)) return {url, file.checksum};
    }
  }
  return {url};
}

}  // namespace wikicrawl
