#include "cli/suggestions.h"

#include <filesystem>

#include "base/error.h"

namespace wikicrawl::cli {
namespace {

/// Names that other programs give to the same options.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kOtherNames{{
    {"delay", "min-interval"},
    {"wait", "min-interval"},
    {"user-agent", "agent"},
    {"email", "contact"},
    {"continue", "resume"},
    {"db", "store"},
    {"port", "listen"},
    {"limit", "top"},
    {"only-lang", "lang"},
}};

/// Returns whether two words of flags start alike, as "lang" and "language" do.
bool is_same_word(std::string_view one, std::string_view other) {
  return one == other ||
         (std::min(one.size(), other.size()) >= 3 && (one.starts_with(other) || other.starts_with(one)));
}

bool has_all_words(std::string_view name, std::string_view typed) {
  return std::ranges::all_of(split(typed, '-'), [&](std::string_view word) {
    return std::ranges::any_of(split(name, '-'),
                               [&](std::string_view own) { return is_same_word(own, word); });
  });
}

/// Returns the names that `typed` most likely stands for.
Strings meant_by(const std::string& typed, const Strings& names) {
  for (const std::string& name : names) {
    if (replace_all(name, "-", "") == replace_all(typed, "-", "")) return {name};
  }
  for (const auto& [other, own] : kOtherNames) {
    if (typed == other && has(names, own)) return {std::string(own)};
  }
  Strings meant;
  std::ranges::copy_if(names, std::back_inserter(meant),
                       [&](const std::string& name) { return has_all_words(name, typed); });
  if (meant.empty()) return near_matches(typed, names, 1);
  meant.resize(std::min<std::size_t>(meant.size(), 3));
  return meant;
}

Strings flag_names_of(const Command& command) {
  Strings names{"help", "version"};
  for (const Flag& flag : command.flags + common_flags()) names.push_back(flag.name);
  return names;
}

bool looks_like_dump(const std::string& operand) {
  const auto ends_with_any = [name = ascii_lower(operand)](std::string_view suffixes) {
    return std::ranges::any_of(split(suffixes, ' '),
                               [&](std::string_view suffix) { return name.ends_with(suffix); });
  };
  std::error_code missing;
  // A page's title can end like a file's name, and so can a sitemap.
  return contains(operand, "://")
             ? !contains(operand, "/wiki/") && ends_with_any(".xml.bz2 .xml.7z .xml.zst .warc.gz .zim")
             : ends_with_any(".xml .bz2 .gz .7z .xz .zst .zim .warc .ndjson") ||
                   std::filesystem::is_regular_file(operand, missing);
}

}  // namespace

std::string advice_on_flag(std::string_view typed, const Command& command) {
  typed.remove_prefix(ByteSet("-").span(typed));
  const std::string name = ascii_lower(replace_all(before(typed, "="), "_", "-"));
  const Strings meant = name.size() > 1 ? meant_by(name, flag_names_of(command)) : Strings{};
  // A flag of another command is spelt rightly, so only a name that holds it can be meant.
  const auto owner = std::ranges::find_if(
      all_commands(), [&](const Command& other) { return has(flag_names_of(other), name); });
  const bool is_of_another =
      owner != all_commands().end() &&
      (meant.empty() ||
       (!has_all_words(meant[0], name) &&
        std::ranges::count(kOtherNames, name, [](const auto& pair) { return pair.first; }) == 0));
  if (is_of_another) return fmt::format("It is a flag of 'wikicrawl {}'. ", owner->name);
  return meant.empty() ? "" : fmt::format("Did you mean --{}? ", join(meant, " or --"));
}

void reject_dumps_as_urls(const Strings& operands, const std::optional<std::string>& store) {
  const auto dump = std::ranges::find_if(operands, looks_like_dump);
  if (dump == operands.end()) return;
  std::string line = "wikicrawl import";
  for (const std::string& operand : operands) line += " " + shell_word(operand);
  if (store) line += " --store " + shell_word(*store);
  fail_usage(fmt::format("'{}' looks like a dump, and a crawl starts at a page of a wiki", *dump),
             "To read it, run: " + line);
}

std::string shell_word(std::string_view word) {
  const bool is_plain = !word.empty() && ByteSet("-_./:=,@%+", true).span(word) == word.size();
  return is_plain ? std::string(word) : "'" + replace_all(word, "'", "'\\''") + "'";
}

}  // namespace wikicrawl::cli
