#include "coordinator/progress.h"

#include "core/log.h"

namespace dooq {

void Progress::Show() {
  const auto now = std::chrono::steady_clock::now();
  if (now - shown_ < std::chrono::seconds(10)) return;
  shown_ = now;
  log::Info("{:.0f}% done, {} of {} trials finished", 100 * books_.Progress(),
            books_.CountFinished(), books_.CountJobs());
}

}  // namespace dooq
