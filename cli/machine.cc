#include "cli/machine.h"

#include <sched.h>
#include <unistd.h>

#include <fstream>

#include "core/text.h"

namespace dooq {

int CountProcessors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

std::int64_t CountMegabytes() {
  std::int64_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  // Each line is ID:CONTROLLERS:PATH, and that of cgroup v2 names no controller. The limits of the
  // groups above hold too.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const Names parts = Split(line, ":");
    if (parts.size() < 3 || !(parts[1].empty() || parts[1] == "memory")) continue;
    std::string folder = "/sys/fs/cgroup/" + parts[1];
    for (const std::string& name : Split(parts[2], "/")) {
      folder += name + "/";
      std::ifstream file(folder + (parts[1].empty() ? "memory.max" : "memory.limit_in_bytes"));
      if (std::int64_t limit = 0; file >> limit) bytes = std::min(bytes, limit);
    }
  }
  return bytes >> 20;
}

}  // namespace dooq
