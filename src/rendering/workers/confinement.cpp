#include "rendering/workers/confinement.h"

#include <seccomp.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <memory>

#include "base/error.h"
#include "base/files.h"

namespace wikicrawl::workers {
namespace {

std::atomic<int> seconds_left = INT32_MAX;
std::atomic<pid_t> parent_process = 0;

/// Ends a busy worker whose parent is gone or whose time is up. An idle worker notices the end of its parent
/// by its socket.
extern "C" void on_cpu_second(int /*signal*/) {
  if (--seconds_left < 0 || getppid() != parent_process) _exit(kExitOutOfTime);
}

void count_cpu_seconds() {
  parent_process = getppid();
  std::signal(SIGPROF, on_cpu_second);
  const itimerval each_second{{1, 0}, {1, 0}};
  if (setitimer(ITIMER_PROF, &each_second, nullptr) != 0)
    fail(fmt::format("it cannot set a timer: {}", system_message(errno)));
}

/// Allows only the system calls that rendering needs. Any other fails with EPERM.
void filter_system_calls() {
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ERRNO(EPERM)), seccomp_release);
  const auto check = [](int result) {
    if (result < 0) fail(fmt::format("the kernel refuses its seccomp filter: {}", system_message(-result)));
  };
  const auto allow = [&](std::initializer_list<const char*> calls, std::vector<scmp_arg_cmp> conditions) {
    for (const char* call : calls)
      check(seccomp_rule_add_array(filter.get(), SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call),
                                   static_cast<unsigned>(conditions.size()), conditions.data()));
  };
  allow({"brk", "munmap", "mremap", "madvise", "futex", "sched_yield", "getpid", "getppid", "gettid",
         "getrandom", "clock_gettime", "rt_sigreturn", "rt_sigprocmask", "sigaltstack", "restart_syscall",
         "exit", "exit_group"},
        {});
  allow({"mmap", "mmap2", "mprotect"}, {{2, SCMP_CMP_MASKED_EQ, PROT_EXEC, 0}});
  allow({"sendto", "send", "recvfrom", "recv"}, {{0, SCMP_CMP_EQ, STDIN_FILENO, 0}});
  allow({"write"}, {{0, SCMP_CMP_EQ, STDERR_FILENO, 0}});
  check(seccomp_load(filter.get()));
}

}  // namespace

void confine_process() {
  const rlimit nothing{0, 0};
  setrlimit(RLIMIT_CORE, &nothing);
  count_cpu_seconds();
  filter_system_calls();
}

void limit_cpu_time(int seconds) { seconds_left = seconds; }

}  // namespace wikicrawl::workers
