#include "net/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/error.h"

namespace dooq {
namespace {

std::array<int, 2> MakePipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  return ends;
}

std::vector<char*> Pointers(Names& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Names Environment(const std::map<std::string, std::string>& added) {
  Names entries;
  for (const auto& [name, value] : added) entries.push_back(fmt::format("{}={}", name, value));
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!added.contains(Split(*entry, "=")[0])) entries.emplace_back(*entry);
  }
  return entries;
}

// Runs between fork and exec, so it makes only system calls. It returns if one fails.
void Become(char** command, char** environment, const std::string& directory, int lifeline) {
  setpgid(0, 0);
  // The parent holds the other end of the lifeline. When that closes, the kernel signals the whole
  // group, which reaches what a wrapper script started. The death signal covers a program that
  // closes the descriptors it inherits.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  fcntl(lifeline, F_SETOWN, -getpid());
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);
  fcntl(lifeline, F_SETFD, 0);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  if (directory.empty() || chdir(directory.c_str()) == 0) execvpe(command[0], command, environment);
}

}  // namespace

std::string Exit::Describe() const {
  return signalled ? fmt::format("was killed by signal {} ({})", code, strsignal(code))
                   : fmt::format("exited with status {}", code);
}

Child::Child(const Launch& launch) {
  Names command = launch.command;
  Names environment = Environment(launch.variables);
  std::vector<char*> arguments = Pointers(command);
  std::vector<char*> variables = Pointers(environment);
  const std::array<int, 2> lifeline = MakePipe();
  const std::array<int, 2> report = MakePipe();
  pid_ = fork();
  int error = errno;
  if (pid_ == 0) {
    Become(arguments.data(), variables.data(), launch.directory, lifeline[0]);
    error = errno;
    _exit(write(report[1], &error, sizeof error) > 0 ? 127 : 126);
  }
  close(lifeline[0]);
  close(report[1]);
  lifeline_ = lifeline[1];
  const bool failed = pid_ < 0 || TEMP_FAILURE_RETRY(read(report[0], &error, sizeof error)) > 0;
  close(report[0]);
  if (!failed) return;
  close(lifeline_);
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
  throw InputError(fmt::format("cannot start '{}'{}: {}", command[0],
                               launch.directory.empty() ? "" : " in " + launch.directory,
                               std::generic_category().message(error)));
}

Child::~Child() {
  kill(-pid_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(pid_, nullptr, 0));
  close(lifeline_);
}

// The process is reaped only with this object, so that no other can take its id before then.
std::optional<Exit> Child::Poll() const {
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return {};
  return Exit{info.si_code != CLD_EXITED, info.si_status};
}

std::string OwnProgram() { return std::filesystem::read_symlink("/proc/self/exe"); }

}  // namespace dooq
