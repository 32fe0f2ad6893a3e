#include "cli/help.h"

#include <fmt/format.h>

#include "base/version.h"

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
          {"3", "Done, but some pages were given up: see 'wikicrawl failures'"},
          {"4", "The site refuses the crawler or is down. The queue is kept"},
          {"5", "A build was not published, and the last good one stays"},
          {"130, 143", "Stopped cleanly by SIGINT or SIGTERM"}};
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

std::string text_table(std::string_view title, const Rows& rows) {
  std::string text = rows.empty() ? "" : fmt::format("\n{}:\n", title);
  for (const auto& [term, meaning] : rows) {
    std::string line = fmt::format("  {:{}}", term + " ", kIndent - 3);
    for (const std::string_view word : tokens(meaning, " ")) {
      if (line.size() + word.size() >= kWidth)
        text += std::exchange(line, std::string(kIndent - 1, ' ')) + "\n";
      line.append(" ").append(word);
    }
    text += line + "\n";
  }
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
  Rows commands;
  for (const Command& command : all_commands()) commands.emplace_back(command.name, command.summary);
  const Command& crawl = all_commands().front();
  Strings examples = crawl.examples;
  examples.emplace_back("wikicrawl words --lang en -o english.txt");
  return fmt::format(
             "wikicrawl: {}\n\nUsage: wikicrawl URL... --contact WHO [flags]\n       wikicrawl --resume "
             "[flags]\n"
             "       wikicrawl COMMAND [flags]\n       wikicrawl --version\n",
             kTagline) +
         text_examples(examples) + text_table("Commands ('wikicrawl COMMAND --help' tells more)", commands) +
         text_table("Flags of a crawl", option_rows(crawl.flags)) +
         text_table("Flags of every command", option_rows(common_flags())) +
         text_table("Exit codes", exit_codes());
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
