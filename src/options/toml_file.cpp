#include "options/toml_file.h"

#include <toml++/toml.h>

#include "base/error.h"
#include "text/text_file.h"

namespace wikicrawl {
namespace {

std::string scalar_text(const toml::node& node, const TomlSetting& setting) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  fail_usage(fmt::format("{}: the value of '{}' has the wrong type", setting.origin, setting.key),
             "Give a quoted string, a number, true or false.");
}

void read_section(const toml::table& table, TomlSection section, const std::string& path,
                  std::vector<TomlSection>& out) {
  const std::string prefix = section.name.empty() ? "" : section.name + " ";
  const std::size_t index = out.size();
  out.push_back(std::move(section));
  for (const auto& [key, node] : table) {
    TomlSetting setting{
        std::string(key.str()), {}, node.is_array(), fmt::format("{}:{}", path, key.source().begin.line)};
    if (const toml::table* inner = node.as_table()) {
      read_section(*inner, {prefix + setting.key, setting.origin, false, {}}, path, out);
    } else if (node.is_array_of_tables()) {
      for (const toml::node& item : *node.as_array()) {
        const std::string origin = fmt::format("{}:{}", path, item.source().begin.line);
        read_section(*item.as_table(), {prefix + setting.key, origin, true, {}}, path, out);
      }
    } else {
      if (const toml::array* list = node.as_array()) {
        for (const toml::node& item : *list) setting.values.push_back(scalar_text(item, setting));
      } else {
        setting.values.push_back(scalar_text(node, setting));
      }
      out[index].settings.push_back(std::move(setting));
    }
  }
}

/// Replaces the no-break spaces outside strings, which text that is pasted from a web page often has.
std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  for (const std::string_view line : split(text, '\n')) {
    const std::size_t first = std::min(line.find_first_of("\"'"), line.size());
    const std::size_t last = first == line.size() ? first : line.find_last_of("\"'");
    plain += replace_all(line.substr(0, first), "\u00A0", " ");
    plain += line.substr(first, last - first);
    plain += replace_all(line.substr(last), "\u00A0", " ") + "\n";
  }
  return plain;
}

std::string_view hint_for(std::string_view line) {
  if (contains(line, "“") || contains(line, "‘")) return "Use straight quotes, not typographic ones.";
  if (contains(line, "\\")) return "Put a string with backslashes in 'single quotes'.";
  return "Write key = \"text\", key = 1.5, key = true or key = [\"a\", \"b\"].";
}

}  // namespace

std::vector<TomlSection> read_toml_file(const std::string& path) {
  std::string text;
  try {
    text = with_plain_spaces(read_text_file(path));
    std::vector<TomlSection> sections;
    read_section(toml::parse(text), {}, path, sections);
    return sections;
  } catch (const toml::parse_error& error) {
    const auto lines = split(text, '\n');
    const std::size_t number = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
    fail_usage(fmt::format("{}:{}: {}", path, number, error.description()), hint_for(lines[number - 1]));
  } catch (const Error& error) {
    fail_usage(error.cause(), error.advice());
  }
}

}  // namespace wikicrawl
