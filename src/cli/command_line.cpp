#include "cli/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "base/error.h"
#include "cli/suggestions.h"

namespace wikicrawl::cli {
namespace {

Flags options_of(const Command& command) { return command.flags + common_flags(); }

bool takes_value(const std::string& word) {
  return word == "-o" || std::ranges::any_of(all_commands(), [&](const Command& command) {
           return std::ranges::any_of(options_of(command), [&](const Flag& option) {
             return word == "--" + option.name && !option.value_name.empty();
           });
         });
}

/// Removes the first word that is neither a flag nor a flag's value, if `wanted` says so.
template <typename Wanted>
std::string take_operand(Strings& words, const Wanted& wanted) {
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; i += takes_value(words[i]) ? 2 : 1) {
    if (words[i].starts_with('-')) continue;
    if (!wanted(words[i])) break;
    std::string word = words[i];
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(i));
    return word;
  }
  return "";
}

[[noreturn]] void reject_word(const std::string& word, const Command& command) {
  const bool is_flag = word.starts_with('-');
  // A line without a command is a crawl, which its user may not know.
  fail_usage(command.name == "crawl" ? fmt::format("unknown flag '{}'", word)
                                     : fmt::format("'{}' takes no {} '{}'", command.name,
                                                   is_flag ? "flag" : "further argument", word),
             fmt::format("{}See 'wikicrawl {} --help'.", is_flag ? advice_on_flag(word, command) : "",
                         command.name));
}

bool is_flag_of_any(const std::string& word) {
  return word == "--help" || std::ranges::any_of(all_commands(), [&](const Command& command) {
           return std::ranges::count(options_of(command), before(word, "=").substr(2), &Flag::name) > 0;
         });
}

void find_command(Strings& words, CommandLine& line) {
  const auto is_word = [](const std::string& word) { return word.find_first_of(":/.") == std::string::npos; };
  std::string name = take_operand(words, is_word);
  if (name == "help") {
    line.wants_help = true;
    name = take_operand(words, is_word);
  }
  line.names_command = !name.empty();
  Strings names;
  Strings kinds;
  for (const Command& command : all_commands()) {
    add_once(names, before(command.name, " "));
    if (before(command.name, " ") == name) add_once(kinds, after(command.name, " "));
  }
  if (line.names_command && !has(names, name)) {
    reject_dumps_as_urls({name});
    // The word may be the value of a misspelt flag.
    for (const std::string& word : words) {
      if (word.starts_with("--") && word != "--" && !is_flag_of_any(word))
        reject_word(word, all_commands().front());
    }
    fail_usage(fmt::format("'{}' is neither a command nor a URL", name),
               fmt::format("{}'wikicrawl --help' lists the commands.",
                           name == "version" ? "Did you mean --version? " : did_you_mean(name, names)));
  }
  if (!kinds.empty()) {
    std::string kind = take_operand(words, is_word);
    if (kind.empty() && (line.wants_help || has(words, "--help") || has(words, "-h"))) kind = kinds[0];
    if (!has(kinds, kind))
      fail_usage(fmt::format("'{}' needs one of: {}", name, join(kinds, ", ")), did_you_mean(kind, kinds));
    name += " " + kind;
  }
  line.command = &*std::ranges::find(all_commands(), line.names_command ? name : "crawl", &Command::name);
}

/// Rejects a word such as -output, which would otherwise be read as -o with the value "utput".
void reject_long_flags_with_one_dash(const Strings& words, const Command& command) {
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; i += takes_value(words[i]) ? 2 : 1) {
    if (words[i].size() > 2 && words[i].starts_with('-') && is_flag_of_any("-" + words[i]))
      reject_word(words[i], command);
  }
}

std::string flag_names(const std::string& name) {
  const bool has_letter = name == "output" || name == "quiet" || name == "verbose";
  return has_letter ? fmt::format("-{},--{}", name[0], name) : "--" + name;
}

}  // namespace

CommandLine parse_command_line(Strings words) {
  CommandLine line;
  find_command(words, line);
  const Command& command = *line.command;

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  const CLI::Option* help = app.add_flag("-h,--help");
  const CLI::Option* version = app.add_flag("--version");
  std::vector<std::pair<std::string, const CLI::Option*>> parsed;
  for (const Flag& option : options_of(command)) {
    const std::string names = flag_names(option.name);
    CLI::Option* added = option.value_name.empty() ? app.add_flag(names) : app.add_option(names)->expected(1);
    parsed.emplace_back(option.name, added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  const bool has_end_mark = has(words, "--");
  reject_long_flags_with_one_dash(words, command);
  const std::string advice = fmt::format("See 'wikicrawl {} --help'.", command.name);
  const std::string last_word = words.empty() ? "" : words.back();
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::ArgumentMismatch&) {
    fail_usage(last_word + " needs a value", advice);
  } catch (const CLI::ParseError& error) {
    fail_usage(error.what(), advice);
  }

  line.wants_help |= help->count() > 0;
  line.wants_version = version->count() > 0;
  for (const auto& [name, option] : parsed) {
    if (option->count() == 0) continue;
    line.arguments.set(name, option->results());
  }

  Strings operands;
  for (const std::string& word : app.remaining()) {
    if (word == "--") continue;
    const bool has_room = !command.operand.name.empty() && (operands.empty() || command.operand.repeatable);
    if ((word.starts_with('-') && word != "-" && !has_end_mark) || !has_room) reject_word(word, command);
    operands.push_back(word);
  }
  if (!operands.empty()) line.arguments.set(command.operand.name, operands);
  return line;
}

}  // namespace wikicrawl::cli
