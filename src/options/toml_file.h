#pragma once

#include <string>
#include <vector>

#include "base/strings.h"

namespace wikicrawl {

/// One key of a TOML file, with its value or list of values as text.
struct TomlSetting {
  std::string key;
  Strings values;
  bool is_list = false;
  std::string origin;  ///< "FILE:LINE"
};

struct TomlSection {
  std::string name;  ///< Empty for top-level keys; "a b" for [a.b].
  std::string origin;
  bool is_repeated = false;  ///< It is one of several [[name]].
  std::vector<TomlSetting> settings;
};

/// Reads all sections, with the top-level one first. Throws a usage Error with the file and line.
std::vector<TomlSection> read_toml_file(const std::string& path);

}  // namespace wikicrawl
