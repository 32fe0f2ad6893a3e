#include "options/config_file.h"

#include <cstdlib>
#include <filesystem>

#include "base/error.h"
#include "options/format_names.h"
#include "options/shared_options.h"

namespace wikicrawl {
namespace {

const Flag* find_key(const Flags& keys, const TomlSetting& setting) {
  const auto found = std::ranges::find(keys, ascii_lower(replace_all(setting.key, "_", "-")), &Flag::name);
  return found == keys.end() ? nullptr : &*found;
}

/// Makes a path relative to the file, so that it means the same from cron as from a shell.
std::string resolve_path(std::string_view value, const std::string& config_path) {
  value = trim(value);
  if (value.empty() || value == "-" || contains(value, "://")) return std::string(value);
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): before any thread starts
  if (value.starts_with("~/") && home != nullptr) return home + std::string(value.substr(1));
  return std::filesystem::path(config_path).parent_path() / value;
}

Flags keys_of(const OutputType& type) {
  Flags keys = type.flags;
  keys.insert(keys.end(), {{"file", "NAME"}, {"kind", "KIND"}});
  if (type.name == "words")
    std::ranges::move(flags_of(word_check_options<BuildOutput>()), std::back_inserter(keys));
  return keys;
}

BuildOutput read_output(const Arguments& arguments, const std::string& origin) try {
  const OutputType& type = output_type_named(arguments.text("kind").value_or("words"));
  BuildOutput output = read_options(word_check_options<BuildOutput>(), arguments);
  output.origins["file"] = origin;
  const Flags own_keys = keys_of(type);
  for (const Flag& key : output_keys()) {
    if (!arguments.has(key.name)) continue;
    output.origins[key.name] = arguments.origin(key.name);
    if (std::ranges::find(own_keys, key.name, &Flag::name) == own_keys.end())
      fail_option(key.name, "does not apply to the kind " + type.name, "Remove it from this [[output]].");
  }
  output.file = trim(arguments.text("file").value_or(""));
  output.kind = read_output_kind(type, arguments, output.file);
  return output;
} catch (const Error& error) {
  throw located(error, arguments.origin(error.option()));
}

}  // namespace

bool section_covers(std::string_view section, std::string_view command) {
  // A refresh and a build crawl too.
  if (section == "crawl" && (command == "refresh" || command == "build")) return true;
  return section.empty() || section == command || section == before(command, " ");
}

Flags output_keys() {
  Flags keys;
  for (const OutputType& type : output_types()) std::ranges::move(keys_of(type), std::back_inserter(keys));
  return keys;
}

void check_keys(const TomlSection& section, const Flags& keys) {
  for (const TomlSetting& setting : section.settings) {
    const Flag* key = find_key(keys, setting);
    if (key == nullptr) {
      Strings names;
      for (const Flag& known : keys) names.push_back(known.name);
      fail_usage(
          fmt::format("{}: unknown key '{}'", setting.origin, setting.key),
          did_you_mean(setting.key, names) + "The keys are named like the flags in 'wikicrawl --help'.");
    }
    if (setting.is_list && !key->repeatable)
      fail_usage(fmt::format("{}: '{}' takes one value, not a list", setting.origin, setting.key),
                 "Remove the brackets.");
    if (key->value_name.empty() && setting.values != Strings{"true"} && setting.values != Strings{"false"})
      fail_usage(fmt::format("{}: '{}' is a switch", setting.origin, setting.key), "Give true or false.");
  }
}

void ConfigFile::apply(const std::string& command, const Flags& keys, Arguments& arguments) const {
  std::vector<TomlSection> sections = sections_;
  std::ranges::stable_sort(sections, std::greater{}, [&](const TomlSection& section) {
    return std::pair(section.name == command, section.name.size());
  });
  for (const TomlSection& section : sections) {
    Flags own_keys = keys;
    // A top-level url names the wiki of an import, which must not get OpenSearch's credentials.
    if (section.name.empty() && command == "export opensearch")
      std::erase_if(own_keys, [](const Flag& key) { return key.name == "url"; });
    // A top-level category is the crawl's, which includes its subcategories.
    if (section.name.empty() && (command == "words" || command.starts_with("export ")))
      std::erase_if(own_keys, [](const Flag& key) { return key.name == "category"; });
    if (section_covers(section.name, command)) apply_section(section, own_keys, arguments);
  }
}

void ConfigFile::apply_section(const TomlSection& section, const Flags& keys, Arguments& arguments) const {
  for (const TomlSetting& setting : section.settings) {
    const Flag* key = find_key(keys, setting);
    if (key == nullptr || arguments.has(key->name)) continue;
    Strings values = setting.values;
    if (key->is_path) {
      for (std::string& value : values) value = resolve_path(value, path_);
    }
    arguments.set(key->name, std::move(values), setting.origin);
  }
}

std::vector<BuildOutput> ConfigFile::outputs() const {
  std::vector<BuildOutput> outputs;
  for (const TomlSection& section : sections_) {
    if (!is_output(section)) continue;
    check_keys(section, output_keys());
    Arguments arguments;
    apply_section(section, output_keys(), arguments);
    outputs.push_back(read_output(arguments, section.origin));
  }
  if (outputs.empty())
    fail_usage(path_ + " has no [[output]]", "Add one, with a line like file = \"words.txt\".");
  return outputs;
}

std::string ConfigFile::builds_folder() const {
  return std::filesystem::path(path_).parent_path() / "builds";
}

}  // namespace wikicrawl
