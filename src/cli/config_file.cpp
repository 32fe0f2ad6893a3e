#include "cli/config_file.h"

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "cli/build_outputs.h"
#include "options/toml_file.h"

namespace wikicrawl::cli {
namespace {

bool section_covers(std::string_view section, const Command& command) {
  // A refresh and a build crawl too.
  if (section == "crawl" && (command.name == "refresh" || command.name == "build")) return true;
  return section.empty() || section == command.name || section == before(command.name, " ");
}

std::vector<Option> keys_of(const Command& command) {
  std::vector<Option> keys = command.options;
  keys.insert(keys.end(), common_options().begin(), common_options().end());
  if (command.operand.name == "urls") keys.push_back(command.operand);
  std::erase_if(keys, [](const Option& option) { return option.name == "config"; });
  return keys;
}

std::optional<Option> find_key(const std::vector<Option>& keys, const TomlSetting& setting) {
  const std::string name = ascii_lower(replace_all(setting.key, "_", "-"));
  auto found = std::ranges::find(keys, name, &Option::name);
  if (found == keys.end() && name == "url") found = std::ranges::find(keys, "urls", &Option::name);
  return found == keys.end() ? std::nullopt : std::optional(*found);
}

void check_setting(const TomlSetting& setting, const std::vector<Option>& keys) {
  const std::optional<Option> option = find_key(keys, setting);
  if (!option) {
    Strings names;
    for (const Option& key : keys) names.push_back(key.name);
    fail_usage(fmt::format("{}: unknown key '{}'", setting.origin, setting.key),
               fmt::format("{}The keys are named like the flags in 'wikicrawl --help'.",
                           did_you_mean(setting.key, names)));
  }
  if (setting.is_list && !option->repeatable) {
    fail_usage(fmt::format("{}: '{}' takes one value, not a list", setting.origin, setting.key),
               "Remove the brackets.");
  }
  if (option->value_name.empty() && setting.values != Strings{"true"} && setting.values != Strings{"false"}) {
    fail_usage(fmt::format("{}: '{}' is a switch", setting.origin, setting.key), "Give true or false.");
  }
}

bool is_output(const TomlSection& section) { return section.is_repeated && section.name == "output"; }

void check_section(const TomlSection& section) {
  std::vector<Option> keys = is_output(section) ? output_keys() : std::vector<Option>{};
  Strings names{"[[output]]"};
  for (const Command& command : all_commands()) {
    names.push_back(replace_all(command.name, " ", "."));
    if (!section_covers(section.name, command)) continue;
    const std::vector<Option> own = keys_of(command);
    keys.insert(keys.end(), own.begin(), own.end());
  }
  if (keys.empty() || (section.is_repeated && !is_output(section))) {
    fail_usage(fmt::format("{}: unknown section [{}]", section.origin, section.name),
               fmt::format("{}A section is named like its command.", did_you_mean(section.name, names)));
  }
  for (const TomlSetting& setting : section.settings) check_setting(setting, keys);
}

/// Relative to the file, so that it means the same from cron as from a shell.
std::string resolve_path(std::string_view value, const std::string& config_path) {
  value = trim(value);
  if (value.empty() || value == "-" || contains(value, "://")) return std::string(value);
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): before any thread starts
  if (value.starts_with("~/") && home != nullptr) return home + std::string(value.substr(1));
  return std::filesystem::path(config_path).parent_path() / value;
}

void apply_section(const TomlSection& section, const std::vector<Option>& keys, const std::string& path,
                   Arguments& arguments) {
  for (const TomlSetting& setting : section.settings) {
    const std::optional<Option> option = find_key(keys, setting);
    if (!option || arguments.has(option->name)) continue;
    Strings values = setting.values;
    if (option->is_path()) {
      for (std::string& value : values) value = resolve_path(value, path);
    }
    arguments.set(option->name, std::move(values), setting.origin);
  }
}

}  // namespace

void apply_config_file(const std::string& path, const Command& command, Arguments& arguments) {
  std::vector<TomlSection> sections = read_toml_file(path);
  for (const TomlSection& section : sections) check_section(section);
  std::ranges::stable_sort(sections, std::greater{}, [&](const TomlSection& section) {
    return std::pair(section.name == command.name, section.name.size());
  });
  for (const TomlSection& section : sections) {
    std::vector<Option> keys = keys_of(command);
    // A top-level url names the wiki, which must not get OpenSearch's credentials.
    if (section.name.empty() && command.name == "export opensearch")
      std::erase_if(keys, [](const Option& key) { return key.name == "url"; });
    if (section_covers(section.name, command)) apply_section(section, keys, path, arguments);
  }
}

std::vector<OutputTable> read_output_tables(const std::string& path) {
  std::vector<OutputTable> tables;
  for (const TomlSection& section : read_toml_file(path)) {
    if (is_output(section))
      apply_section(section, output_keys(), path, tables.emplace_back(OutputTable{section.origin}).arguments);
  }
  return tables;
}

}  // namespace wikicrawl::cli
