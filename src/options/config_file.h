#pragma once

#include "options/arguments.h"
#include "options/flag.h"
#include "options/toml_file.h"
#include "wikicrawl/build.h"

namespace wikicrawl {

/// A TOML file whose keys are named like the flags. Each call throws a usage Error with the file and line.
class ConfigFile {
 public:
  explicit ConfigFile(const std::string& path) : path_(path), sections_(read_toml_file(path)) {}

  [[nodiscard]] const std::vector<TomlSection>& sections() const { return sections_; }

  /// Adds the file's values for a command such as "export pages", where `arguments` has none. Keys of the
  /// command's own section win over those at the top.
  void apply(const std::string& command, const Flags& keys, Arguments& arguments) const;

  /// Reads and checks each [[output]].
  [[nodiscard]] std::vector<BuildOutput> outputs() const;

  /// Returns where builds go by default.
  [[nodiscard]] std::string builds_folder() const;

 private:
  void apply_section(const TomlSection& section, const Flags& keys, Arguments& arguments) const;

  std::string path_;
  std::vector<TomlSection> sections_;
};

/// Returns whether the keys of a section hold for a command.
bool section_covers(std::string_view section, std::string_view command);

inline bool is_output(const TomlSection& section) { return section.is_repeated && section.name == "output"; }

/// Returns the keys of every kind of [[output]].
Flags output_keys();

/// Checks that each key of the section is one of `keys`, and has the right shape.
void check_keys(const TomlSection& section, const Flags& keys);

}  // namespace wikicrawl
