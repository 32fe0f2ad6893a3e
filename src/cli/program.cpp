#include "cli/program.h"

#include <csignal>
#include <cstdio>
#include <system_error>

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/version.h"
#include "cli/command_line.h"
#include "cli/config_file.h"
#include "cli/fault_signals.h"
#include "cli/help.h"

namespace wikicrawl::cli {
namespace {

int print_text(std::string_view text) {
  Output output("");
  output.write(text);
  output.finish();
  return kExitDone;
}

/// Returns the error's message. Its option is written as a flag, or as a key with its file and line.
std::string describe(const Error& error, const CommandLine& line) {
  if (const std::string origin = line.arguments.origin(error.option()); !origin.empty())
    return located(error, origin).what();
  const bool is_operand = line.command != nullptr && error.option() == line.command->operand.name;
  return error.message(is_operand ? "" : "--" + error.option());
}

int run(const Strings& words, CommandLine& line) {
  if (words.empty()) {
    std::fputs(general_help().c_str(), stderr);
    return kExitUsage;
  }
  if (words == Strings{"help", "--man"}) return print_text(man_page());
  if (words == Strings{"help", "--all"}) return print_text(full_help());
  if (words == Strings{"help", "--markdown"}) return print_text(markdown_help());
  line = parse_command_line(words);
  if (line.wants_version) return print_text(fmt::format("wikicrawl {}\n", version()));
  if (line.wants_help) return print_text(line.names_command ? command_help(*line.command) : general_help());

  Arguments& arguments = line.arguments;
  if (const auto config = arguments.text("config")) apply_config_file(*config, *line.command, arguments);
  if (arguments.flag("verbose")) {
    log::set_level(log::Level::Debug);
  } else if (!arguments.flag("quiet")) {
    log::set_level(log::Level::Info);
  }
  return line.command->run(arguments);
}

}  // namespace

int run_program(const Strings& words) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on file size is then an error that can be explained.
  std::signal(SIGPIPE, SIG_IGN);  // A crawl outlives the reader of its log.
  explain_bus_errors();
  explain_lack_of_memory();
  CommandLine line;
  try {
    return run(words, line);
  } catch (const ClosedPipe&) {
    return 128 + SIGPIPE;
  } catch (const Error& error) {
    log::write(log::Level::Error, describe(error, line));
    return error.kind() == Error::Kind::Usage ? kExitUsage : kExitError;
  } catch (const std::bad_alloc&) {
    log::write(log::Level::Error,
               "out of memory. What was committed is safe: free some, and run the command again.");
  } catch (const std::system_error& error) {
    const bool lacks_thread = error.code() == std::errc::resource_unavailable_try_again;
    log::write(log::Level::Error,
               lacks_thread ? "out of memory or threads. What was committed is safe." : error.what());
  } catch (const std::exception& error) {
    log::write(log::Level::Error, error.what());
  }
  return kExitError;
}

}  // namespace wikicrawl::cli
