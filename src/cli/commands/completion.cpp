#include "base/error.h"
#include "cli/commands/commands.h"
#include "cli/suggestions.h"
#include "options/values.h"

namespace wikicrawl::cli {
namespace {

Strings shells() { return {"bash", "zsh", "fish"}; }

Flags completed_flags(const Command& command) {
  Flags flags = command.flags + common_flags() + Flags{{"help", "", "Show the command's flags and examples"}};
  for (Flag& flag : flags) flag.is_path |= flag.name == "config";
  return flags;
}

/// Returns the words that may follow: the commands if `group` is empty, and else the kinds of that command.
std::vector<std::pair<std::string, std::string>> words_after(std::string_view group) {
  std::vector<std::pair<std::string, std::string>> words;
  for (const Command& command : all_commands()) {
    const std::string_view first = before(command.name, " ");
    const std::string word(group.empty() ? first : first == group ? after(command.name, " ") : "");
    const bool is_group = group.empty() && first != command.name;
    if (!word.empty() && std::ranges::count(words, word, [](const auto& pair) { return pair.first; }) == 0)
      words.emplace_back(word, is_group ? "Write pages, entries, chunks and more" : command.summary);
  }
  return words;
}

std::string names_after(std::string_view group) {
  Strings names;
  for (const auto& [word, summary] : words_after(group)) names.push_back(word);
  return join(names, " ");
}

std::string flags_with_values(std::string_view separator) {
  Strings names{"-o"};
  for (const Command& command : all_commands()) {
    for (const Flag& flag : completed_flags(command))
      add_once(names, flag.value_name.empty() ? "" : "--" + flag.name);
  }
  return join(names, separator);
}

/// Returns code for bash and zsh that sets `command` to what the words before the cursor name. bash splits
/// words at = and :.
std::string command_finder(std::string_view words) {
  return fmt::format(R"sh(  local command= word skip=
  for word in {}; do
    if [[ $word == [=:] ]]; then skip=1; continue; fi
    if [[ -n $skip ]]; then skip=; continue; fi
    case $word in
      {}) skip=1 ;;
      -* | help) ;;
      *[:/.]* | http | https) command=${{command:-crawl}} ;;
      *) if [[ $command == export ]]; then command="export $word"; else command=${{command:-$word}}; fi ;;
    esac
  done
)sh",
                     words, flags_with_values("|"));
}

std::string bash_script() {
  std::string flags;
  std::string values;
  for (const Command& command : all_commands()) {
    Strings names;
    for (const Flag& flag : completed_flags(command)) {
      names.push_back("--" + flag.name);
      if (!flag.choices.empty())
        values +=
            fmt::format("    '{} --{}') offered='{}' ;;\n", command.name, flag.name, join(flag.choices, " "));
    }
    flags += fmt::format("    '{}') flags='{}' ;;\n", command.name, join(names, " "));
  }
  return fmt::format(R"sh(_wikicrawl() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} flags= offered=
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=${{COMP_WORDS[COMP_CWORD - 2]}}; fi
{}  case ${{command:-crawl}} in
{}  esac
  case "${{command:-crawl}} $previous" in
{}    'completion completion') offered='{}' ;;
    *) if [[ -n $skip ]]; then :
       elif [[ $current == -* ]]; then offered=$flags
       elif [[ -z $command ]]; then offered='{}'
       elif [[ $command == export ]]; then offered='{}'; fi ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$current")
}}
complete -o default -F _wikicrawl wikicrawl
)sh",
                     command_finder(R"("${COMP_WORDS[@]:1:COMP_CWORD-1}")"), flags, values,
                     join(shells(), " "), names_after(""), names_after("export"));
}

std::string zsh_spec(const Flag& flag) {
  std::string help;
  for (const char c : flag.help) help.append(has(std::string_view("[]:\\"), c) ? "\\" : "").push_back(c);
  const std::string action = flag.is_path           ? "_files"
                             : flag.choices.empty() ? " "
                                                    : "(" + join(flag.choices, " ") + ")";
  return shell_word(fmt::format("{}--{}{}[{}]{}", flag.repeatable ? "*" : "", flag.name,
                                flag.value_name.empty() ? "" : "=", help,
                                flag.value_name.empty() ? "" : ":" + flag.value_name + ":" + action));
}

std::string zsh_script() {
  std::string cases;
  for (const Command& command : all_commands()) {
    Strings specs;
    for (const Flag& flag : completed_flags(command)) specs.push_back(zsh_spec(flag));
    cases += fmt::format("    '{}') specs=(\n      {}\n    ) ;;\n", command.name, join(specs, "\n      "));
  }
  const auto described = [](std::string_view group) {
    Strings items;
    for (const auto& [word, summary] : words_after(group)) items.push_back(shell_word(word + ":" + summary));
    return join(items, " ");
  };
  return fmt::format(R"sh(#compdef wikicrawl
_wikicrawl() {{
  local -a specs offered
  local state
{}  case ${{command:-crawl}} in
{}  esac
  case $command in
    '') offered=({}) ;;
    export) offered=({}) ;;
    completion) offered=({}) ;;
  esac
  _arguments $specs '-o[Write there]:FILE:_files' '*: :->operand' && return
  [[ -n $state ]] || return 1
  if (($#offered)); then _describe command offered; else _files; fi
}}
if [[ $funcstack[1] == _wikicrawl ]]; then
  _wikicrawl "$@"
else
  (($+functions[compdef])) || {{ autoload -U compinit && compinit; }}
  compdef _wikicrawl wikicrawl
fi
)sh",
                     command_finder(R"("${(@)words[2,CURRENT-1]}")"), cases, described(""),
                     described("export"), join(shells(), " "));
}

std::string fish_word(std::string_view text) {
  return "'" + replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fish_script() {
  std::string script = fmt::format(R"sh(function __wikicrawl_is
  set -l command ''
  set -l skip 0
  for word in (commandline -opc)[2..]
    if test $skip = 1
      set skip 0
    else if contains -- $word {}
      set skip 1
    else if string match -q -- '-*' $word; or test $word = help
      continue
    else if test -z "$command"
      string match -qr -- '[:/.]' $word; and set command crawl; or set command $word
    else if test "$command" = export
      set command "export $word"
    end
  end
  contains -- "$command" $argv
end
complete -c wikicrawl -f -n '__wikicrawl_is completion' -a '{}'
)sh",
                                   flags_with_values(" "), join(shells(), " "));
  for (const char* group : {"", "export"}) {
    for (const auto& [word, summary] : words_after(group))
      script += fmt::format("complete -c wikicrawl -f -n '__wikicrawl_is \"{}\"' -a {} -d {}\n", group, word,
                            fish_word(summary));
  }
  for (const Command& command : all_commands()) {
    for (const Flag& flag : completed_flags(command)) {
      const std::string value = flag.value_name.empty() ? ""
                                : flag.is_path          ? " -r -F"
                                                        : " -x -a " + fish_word(join(flag.choices, " "));
      script +=
          fmt::format("complete -c wikicrawl -n '__wikicrawl_is \"{}\"{}' -l {}{} -d {}\n", command.name,
                      command.name == "crawl" ? " \"\"" : "", flag.name, value, fish_word(flag.help));
    }
  }
  return script;
}

int run_completion(const Arguments& arguments) {
  const auto shell = arguments.text("shell");
  if (!shell) fail_usage("completion needs a shell", "Give bash, zsh or fish.");
  constexpr std::array kWriters{bash_script, zsh_script, fish_script};
  const std::string script = kWriters.at(parse_choice("shell", *shell, shells()))();
  print({}, [&](Output& output) { output.write(script); });
  return kExitDone;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print the script that completes commands and flags in bash, zsh or fish",
          {"shell", "SHELL"},
          {},
          {"source <(wikicrawl completion bash)", "source <(wikicrawl completion zsh)",
           "wikicrawl completion fish | source"},
          run_completion};
}

}  // namespace wikicrawl::cli
