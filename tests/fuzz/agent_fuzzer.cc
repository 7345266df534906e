// The input is requests to an agent, and what its peers broadcast. An agent trusts its server with
// the contents of rows and of saved states, so those are left out.

#include "agent/learners.h"
#include "agent/responder.h"
#include "core/error.h"
#include "net/columns.h"
#include "tests/fuzz/support.h"

namespace dooq {
namespace {

// Whatever the server lets through must be safe to hear.
void Hear(const Post& post, const std::string& text) {
  Broadcast entry{.world = 1};
  try {
    entry.trajectory = ParseTrajectory(text);
  } catch (const InputError&) {
    return;
  }
  LocalSeat seat(post, BuiltInLearners(), 1);
  seat.Begin(0, {.ticket = 1, .seed = Seed(1)});
  seat.Deliver(0, 0, entry);
  std::vector<Word> row(post.RowWords());
  row[row::kLegal] = 1;
  for (const Status status : {Status::kStart, Status::kRunning, Status::kTruncated}) {
    row[row::kStatus] = static_cast<Word>(status);
    Answer answer{.actions = {kNoAction}};
    seat.Ask(row, answer);
  }
}

}  // namespace

void Fuzz(std::string_view input) {
  static const Post kPost = ReadSample("relay.toml").posts[0];
  static Worker worker;
  Subscription subscription(worker.network, *worker.uplink);
  Responder responder(kPost, BuiltInLearners(), subscription);
  for (std::string message : SplitMessages(input)) {
    Hear(kPost, message);
    std::array<Word, 6> rows{};
    (void)UnpackColumns(message, 2, rows);
    if (wire::Request request; Parse(message, request)) {
      request.set_number(request.number() + 1);
      request.clear_rows();
      request.clear_columns();
      request.clear_due();  // It would wait for the coordinator.
      for (wire::Begin& begin : *request.mutable_begins()) begin.clear_restored();
      message = request.SerializeAsString();
    }
    responder.Respond(message);
  }
}

}  // namespace dooq
