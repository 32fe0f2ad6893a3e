#include "rendering/workers/worker_process.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "base/error.h"
#include "base/strings.h"
#include "rendering/workers/worker_main.h"

namespace wikicrawl::workers {
namespace {

/// Returns the program's path, and its argument.
Strings worker_command() {
  if (!worker_program().empty()) return {worker_program(), std::string(kWorkerArgument)};
  const std::filesystem::path path = own_binary_path();
  return {path.parent_path() / "wikicrawl-worker", path};
}

/// Returns a worker's environment: only what libraries need, as the rest may hold a password.
Strings worker_environment() {
  Strings kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = before(*entry, "=");
    if (name == "LD_LIBRARY_PATH" || name.ends_with("SAN_OPTIONS")) kept.emplace_back(*entry);
  }
  return kept;
}

std::vector<char*> pointers_to(Strings& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn_worker(const FileDescriptor& socket) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, socket.get(), STDIN_FILENO);
  posix_spawn_file_actions_addclose(&files, STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  // Terminals and systemd signal the whole group. The parent decides what follows.
  sigset_t blocked;
  sigemptyset(&blocked);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&blocked, number);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &blocked);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  Strings command = worker_command();
  const std::string program = std::exchange(command[0], "wikicrawl");
  Strings environment = worker_environment();
  pid_t id = 0;
  const int error = posix_spawn(&id, program.c_str(), &files, &attributes, pointers_to(command).data(),
                                pointers_to(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0)
    fail(fmt::format("cannot start {} to render pages: {}", program, system_message(error)),
         "What was committed is safe.");
  return id;
}

}  // namespace

WorkerProcess::WorkerProcess(Strings own_variants) : variants(std::move(own_variants)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail(fmt::format("cannot start a process to render pages: {}", system_message(errno)),
         "What was committed is safe.");
  channel_.emplace(FileDescriptor(ends[0]));
  id_ = spawn_worker(FileDescriptor(ends[1]));
  std::string failure;
  try {
    channel().send(join(variants, " "));
    failure = channel().receive();
  } catch (const ChannelClosed&) {
    failure = "it has ended at once";
  }
  if (failure.empty()) return;
  end();
  fail(fmt::format("cannot start a process to render pages, as {}", failure), "What was committed is safe.");
}

int WorkerProcess::end() {
  int status = 0;
  if (id_ == 0) return status;
  // If the program ignores SIGCHLD, the id of a worker that has ended may be another process's.
  if (waitpid(id_, &status, WNOHANG) == 0) {
    kill(id_, SIGKILL);
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
  }
  id_ = 0;
  return status;
}

}  // namespace wikicrawl::workers
