#include "cli/help.h"

#include <fmt/format.h>

#include <map>

#include "base/version.h"
#include "options/shared_options.h"

namespace wikicrawl::cli {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view kTagline =
    "a polite, resumable crawler that turns a wiki into word lists and page text";
constexpr std::size_t kWidth = 100;
constexpr std::size_t kIndent = 26;

Rows exit_codes() {
  return {{"0", "Done, or paused at --max-pages or --max-time"},
          {"1", "An error: the store, the disk, an unreadable input. What was committed is safe"},
          {"2", "Wrong flags or configuration"},
          {"3", "Done, but some pages were given up or are missing: see 'wikicrawl failures'"},
          {"4", "The site refuses the crawler or is down. The queue is kept"},
          {"5", "A build was not published, and the last good one stays"},
          {"130, 143", "Stopped cleanly by SIGINT or SIGTERM"},
          {"141", "The reader of the output went away, as head does"}};
}

Rows option_rows(const Flags& options) {
  Rows rows;
  for (const Flag& option : options) {
    const std::string flag =
        fmt::format("{}--{} {}", option.name == "output" ? "-o, " : "", option.name, option.value_name);
    rows.emplace_back(trim(flag), option.help + (option.repeatable ? "; repeatable" : ""));
  }
  return rows;
}

std::string usage(const Command& command) {
  const std::string operand = command.operand.value_name + (command.operand.repeatable ? "..." : "");
  return fmt::format("wikicrawl {} {}{}[flags]", command.name == "crawl" ? "[crawl]" : command.name, operand,
                     operand.empty() ? "" : " ");
}

/// Appends the text to the line, and indents the lines that it runs over into.
std::string wrapped(std::string line, std::string_view text, std::size_t indent) {
  std::string lines;
  for (const std::string_view word : tokens(text, " ")) {
    if (line.size() + word.size() >= kWidth) lines += std::exchange(line, std::string(indent, ' ')) + "\n";
    line.append(" ").append(word);
  }
  return lines + line + "\n";
}

std::string text_table(std::string_view title, const Rows& rows) {
  std::string text = rows.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const auto& [term, meaning] : rows)
    text += wrapped(fmt::format("  {:{}}", term + " ", kIndent - 3), meaning, kIndent - 1);
  return text;
}

std::string markdown_table(std::string_view heading, const Rows& rows) {
  std::string text = rows.empty() ? "" : fmt::format("\n|{}|Meaning|\n|---|---|\n", heading);
  for (const auto& [term, meaning] : rows) text += fmt::format("|`{}`|{}|\n", term, meaning);
  return text;
}

std::string text_examples(const Strings& examples) {
  return "\nExamples:\n  " + join(examples, "\n  ") + "\n";
}

std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_table(const Rows& rows) {
  std::string text;
  for (const auto& [term, meaning] : rows)
    text += fmt::format(".TP\n.B {}\n{}.\n", roff(term), roff(meaning));
  return text;
}

}  // namespace

std::string general_help() {
  Strings kinds;
  Rows common{{"import FILE...", "Read a dump, a ZIM file or a WARC file into the store"},
              {"[crawl] URL...", "Crawl a wiki; needs --contact WHO. 'wikicrawl --resume' continues it"},
              {"words", "Write a word list"},
              {"export KIND", ""},
              {"status", "Show the progress, and whether the corpus is complete"},
              {"refresh", "Bring the store up to date with the wiki"},
              {"build", "Refresh, check and publish all outputs of --config FILE"},
              {"search QUERY", "Search the titles and texts"},
              {"serve", "Show all this in a browser"}};
  Strings others;
  for (const Command& command : all_commands()) {
    const std::string_view name = before(command.name, " ");
    const auto is_of_it = [&](const auto& row) { return tokens(row.first, "[] ").front() == name; };
    if (name == "export") kinds.emplace_back(after(command.name, " "));
    if (std::ranges::none_of(common, is_of_it)) others.push_back(command.name);
  }
  std::ranges::find(common, "", &Rows::value_type::second)->second = "Write " + join(kinds, ", ");
  return fmt::format("wikicrawl: {}\n\nUsage: wikicrawl COMMAND [--store DIR] [flags]\n", kTagline) +
         text_examples({"wikicrawl import dump.xml.bz2",
                        "wikicrawl https://wiki.example.org/ --contact you@example.org",
                        "wikicrawl words --lang en -o english.txt"}) +
         text_table("Commands", common) + wrapped("\nMore commands:", join(others, ", "), 1) +
         "\n'wikicrawl COMMAND --help' lists its flags, and 'wikicrawl help --all' everything.\n";
}

std::string full_help() {
  Rows commands;
  for (const Command& command : all_commands()) commands.emplace_back(command.name, command.summary);
  std::string text = fmt::format("wikicrawl: {}\n", kTagline) + text_table("Commands", commands) +
                     text_table("Flags of every command", option_rows(common_flags()));
  for (const Command& command : all_commands())
    text += text_table("Flags of " + command.name, option_rows(command.flags));
  return text + text_table("Exit codes", exit_codes());
}

std::string markdown_help() {
  const Rows shared_rows = option_rows(Flags{output_flag()} + flags_of(verdict_options()));
  std::string page =
      "# Commands and flags\n\n`wikicrawl COMMAND --help` shows the same with examples. `wikicrawl help "
      "--markdown` writes "
      "this page.\n\nEvery command takes:\n" +
      markdown_table("Flag", option_rows(common_flags())) + "\nMost also take these, where they apply:\n" +
      markdown_table("Flag", shared_rows);
  std::map<std::pair<std::string, std::string>, std::string> first_command;  // Of each row.
  for (const Command& command : all_commands()) {
    Rows own;
    std::map<std::string, Strings> shared;
    for (const auto& row : option_rows(command.flags)) {
      if (has(shared_rows, row)) continue;
      const auto [first, is_new] = first_command.emplace(row, command.name);
      if (is_new) own.push_back(row);
      if (!is_new)
        shared[first->second].push_back(
            fmt::format("`{}`", before(row.first.substr(row.first.find("--")), " ")));
    }
    page +=
        fmt::format("\n## `{}`\n\n{}.", trim(before(after(usage(command), " "), "[flags]")), command.summary);
    for (const auto& [other, flags] : shared) {
      const bool has_all = flags.size() > 20 && other == "crawl";
      page +=
          fmt::format(" As in `{}`: {}.", other, has_all ? "all flags but `--resume`" : join(flags, ", "));
    }
    page += "\n" + markdown_table("Flag", own);
  }
  return page + "\n## Exit codes\n" + markdown_table("Code", exit_codes());
}

std::string command_help(const Command& command) {
  return fmt::format("{}.\n\nUsage: {}\n", command.summary, usage(command)) +
         text_examples(command.examples) + text_table("Flags", option_rows(command.flags)) +
         text_table("Flags of every command", option_rows(common_flags()));
}

std::string man_page() {
  std::string page =
      fmt::format(".TH WIKICRAWL 1 \"\" \"wikicrawl {}\"\n.SH NAME\nwikicrawl \\- {}\n.SH SYNOPSIS\n.nf\n",
                  version(), kTagline);
  for (const Command& command : all_commands()) page += roff(usage(command)) + "\n";
  page +=
      ".fi\n.SH DESCRIPTION\n"
      "A crawl obeys robots.txt, leaves at least 0.2 seconds between two requests to a site, and backs off "
      "on errors.\n"
      "Killed at any moment, it resumes to the same corpus.\n"
      "The reading commands work while it runs.\n"
      "Data goes to standard output, and progress and logs to standard error.\n"
      ".SH FLAGS OF EVERY COMMAND\n" +
      roff_table(option_rows(common_flags())) + ".SH COMMANDS\n";
  for (const Command& command : all_commands()) {
    page += fmt::format(".SS {}\n{}.\n{}.PP\n.EX\n", command.name, roff(command.summary),
                        roff_table(option_rows(command.flags)));
    for (const std::string& example : command.examples) page += roff(example) + "\n";
    page += ".EE\n";
  }
  return page + ".SH EXIT STATUS\n" + roff_table(exit_codes()) +
         ".SH SEE ALSO\nThe manual and example configurations in share/doc/wikicrawl.\n";
}

}  // namespace wikicrawl::cli
