// The promise of the bus over real sockets: whatever pub-sub loses, an agent has what is due.

#include "agent/subscription.h"

#include <gtest/gtest.h>

#include <atomic>
#include <mutex>
#include <thread>

#include "agent/responder.h"
#include "coordinator/bus.h"
#include "net/briefs.h"

namespace dooq {
namespace {

constexpr std::uint64_t kTicket = 7;

Trajectory Numbered(int number) { return {{"item" + std::to_string(number) + ".held", 0, 1}}; }

// Reports how many trajectories it has heard, and that they came in order, as its action.
class Listener final : public Learner {
 public:
  Action Act(const Observation& /*seen*/, double /*epsilon*/, Random& /*random*/) override {
    return heard_;
  }
  void Learn(const Observation& /*result*/) override {}
  void Hear(const Trajectory& trajectory) override { EXPECT_EQ(trajectory, Numbered(heard_++)); }
  void Persist(Archive& archive) override { archive(heard_); }

 private:
  int heard_ = 0;
};

// The real bus behind a coordinator that does nothing else, and an agent that listens to it.
class BusTest : public testing::Test {
 protected:
  BusTest() {
    bus_.Open({}, kTicket);
    while (uplink_.heartbeat().bus_port() == 0) uplink_.Receive(Uplink::kTick);
  }

  void Publish(int count) {
    const std::lock_guard lock(mutex_);
    for (; count > 0; --count, ++published_) {
      bus_.Publish(Encode(kTicket, published_, {1, 1, 0, Numbered(published_)}));
    }
  }

  // Plays a cycle in which all that was published is due. Nothing if the agent drops it.
  std::optional<Action> HeardInNextCycle() {
    wire::Request request;
    request.set_number(++cycles_);
    if (cycles_ == 1) {
      request.set_lanes(1);
      request.add_begins()->set_ticket(kTicket);
    }
    request.add_due()->set_count(published_);
    const std::array<Word, 4> row{static_cast<Word>(Status::kStart), 0, 1, 0};
    request.set_rows(row.data(), sizeof row);
    const auto bytes = responder_.Respond(request.SerializeAsString());
    wire::Reply reply;
    if (!bytes || !Parse(*bytes, reply)) return std::nullopt;
    Action action = kNoAction;
    std::memcpy(&action, reply.actions().data(), std::min(reply.actions().size(), sizeof action));
    return action;
  }

  void Serve() {
    Letter letter;
    wire::ToCoordinator message;
    if (!hub_.Receive(letter, Milliseconds(10)) || !Parse(letter.body.to_string(), message)) return;
    const std::lock_guard lock(mutex_);
    std::vector<wire::FromCoordinator> answers(2);
    answers[0].mutable_welcome()->set_grace_seconds(60);
    answers[1].mutable_heartbeat()->set_bus_port(bus_.port());
    if (message.has_fetch()) {
      ++fetches_;
      answers = bus_.Answer(message.fetch());
    }
    for (const auto& answer : answers)
      hub_.Send(letter.sender.to_string(), answer.SerializeAsString());
  }

  static std::unique_ptr<Learner> Make(const SeatBrief& /*brief*/) {
    return std::make_unique<Listener>();
  }

  Network host_{Keys(), true};
  Hub hub_{host_, {.port = 0}};
  Bus bus_{host_, {.port = 0}};
  std::mutex mutex_;
  std::atomic<int> fetches_ = 0;
  int published_ = 0;
  int cycles_ = 0;
  std::jthread coordinator_{[this](const std::stop_token& stop) {
    while (!stop.stop_requested()) Serve();
  }};

  Network network_{Keys(), false};
  Uplink uplink_{network_, {hub_.address()}, {}};
  Subscription subscription_{network_, uplink_};
  Responder responder_{
      {.briefs = {std::make_shared<SeatBrief>()}}, {{.name = "dooq", .make = Make}}, subscription_};
};

TEST_F(BusTest, PublicationsReachASubscriberWithoutAFetch) {
  subscription_.Tune();
  // Those before the subscription takes hold are fetched.
  for (int before = -1; before != fetches_;) {
    ASSERT_LT(published_, 1000);
    before = fetches_;
    Publish(1);
    ASSERT_EQ(HeardInNextCycle(), published_);
  }
}

TEST_F(BusTest, ALateSubscriberHasWhatItMissedByTheNextCycle) {
  Publish(600);
  subscription_.Tune();
  EXPECT_EQ(HeardInNextCycle(), 600);
  EXPECT_GE(fetches_, 3);
  EXPECT_LT(fetches_, 30);
}

TEST_F(BusTest, ASlowSubscriberHasEverythingInOrderByTheNextCycle) {
  Publish(1);
  subscription_.Tune();
  ASSERT_EQ(HeardInNextCycle(), 1);
  Publish(20'000);  // Far more than the sockets queue for a subscriber that does not read.
  EXPECT_EQ(HeardInNextCycle(), 20'001);
}

TEST_F(BusTest, AnAgentDoesNotActWithoutAnEntryThatIsDue) {
  Publish(1);
  {
    const std::lock_guard lock(mutex_);
    bus_.CloseAll();
  }
  EXPECT_EQ(HeardInNextCycle(), std::nullopt);
}

}  // namespace
}  // namespace dooq
