#include "core/exit_status.h"

#include <sodium.h>

#include "core/error.h"
#include "core/log.h"

namespace dooq {

int RunProgram(const std::function<void()>& body) {
  try {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
    body();
    return 0;
  } catch (const InputError& error) {
    log::Write(log::Level::kError, error.what());
    return 2;
  } catch (const Interrupted& error) {
    log::Write(log::Level::kWarning, error.what());
    return kInterruptedStatus;
  } catch (const std::exception& error) {
    log::Write(log::Level::kError, error.what());
    return 1;
  }
}

}  // namespace dooq
