#include "cli/config_file.h"

#include "base/error.h"
#include "options/config_file.h"

namespace wikicrawl::cli {
namespace {

Flags keys_of(const Command& command) {
  Flags keys = command.flags + common_flags();
  if (command.operand.name == "urls") keys.push_back(command.operand);
  std::erase_if(keys, [](const Flag& key) { return key.name == "config"; });
  return keys;
}

void check_section(const TomlSection& section) {
  Flags keys = is_output(section) ? output_keys() : Flags{};
  Strings names{"[[output]]"};
  for (const Command& command : all_commands()) {
    names.push_back(replace_all(command.name, " ", "."));
    if (section_covers(section.name, command.name)) keys = keys + keys_of(command);
  }
  if (keys.empty() || (section.is_repeated && !is_output(section))) {
    fail_usage(fmt::format("{}: unknown section [{}]", section.origin, section.name),
               did_you_mean(section.name, names) + "A section is named like its command.");
  }
  check_keys(section, keys);
}

}  // namespace

void apply_config_file(const std::string& path, const Command& command, Arguments& arguments) {
  const ConfigFile file(path);
  for (const TomlSection& section : file.sections()) check_section(section);
  file.apply(command.name, keys_of(command), arguments);
}

}  // namespace wikicrawl::cli
