#include "net/briefs.h"

#include "core/error.h"
#include "core/limits.h"

namespace dooq {
namespace {

template <typename Repeated>
auto ToVector(const Repeated& items) {
  return std::vector<typename Repeated::value_type>(items.begin(), items.end());
}

template <typename Items, typename Repeated>
void Assign(const Items& items, Repeated* repeated) {
  repeated->Assign(items.begin(), items.end());
}

void Encode(const Layout& layout, wire::Layout& message) {
  message.set_words(layout.words);
  for (const Field& field : layout.fields) {
    wire::Field& item = *message.add_fields();
    item.set_class_name(field.class_name);
    item.set_object(field.object);
    item.set_attribute(field.attribute);
    item.set_word(field.word);
    item.set_shift(field.shift);
    item.set_bits(field.bits);
    item.set_min(field.min);
    item.set_max(field.max);
  }
  for (const Property& property : layout.properties) {
    wire::Property& item = *message.add_properties();
    item.set_name(property.name);
    Assign(property.mask, item.mutable_mask());
  }
}

Layout Decode(const wire::Layout& message) {
  Layout layout{.words = static_cast<int>(message.words())};
  for (const wire::Field& item : message.fields()) {
    layout.fields.push_back({item.class_name(), item.object(), item.attribute(),
                             static_cast<int>(item.word()), static_cast<int>(item.shift()),
                             static_cast<int>(item.bits()), item.min(), item.max()});
  }
  for (const wire::Property& item : message.properties()) {
    layout.properties.push_back({item.name(), ToVector(item.mask())});
  }
  return layout;
}

void Encode(const AgentSettings& agent, wire::Settings& message) {
  message.set_learner(agent.learner);
  message.set_gamma(agent.gamma);
  message.set_epsilon(agent.epsilon);
  message.set_epsilon_decay(agent.epsilon_decay);
  if (agent.alpha) message.set_alpha(*agent.alpha);
  message.set_share(agent.shares());
  for (const Trajectory& given : agent.given) message.add_given(FormatTrajectory(given));
  message.set_custom(agent.custom);
}

void Encode(const SeatBrief& brief, wire::Brief& message) {
  message.set_variant_name(brief.variant);
  message.set_world(brief.world);
  message.set_world_index(brief.world_index);
  message.set_domain(brief.domain);
  message.set_seat(brief.seat);
  message.set_seats(brief.seats);
  Encode(brief.layout, *message.mutable_layout());
  Assign(brief.actions, message.mutable_actions());
  message.set_episodes(brief.episodes);
  message.set_max_steps(brief.max_steps);
  message.set_deterministic(brief.deterministic);
  message.set_fixed_start(brief.fixed_start);
  message.set_negative_rewards(brief.negative_rewards);
  Encode(brief.agent, *message.mutable_settings());
  message.mutable_settings()->set_all(brief.agent_text);
  for (const Names& actions : brief.teammate_actions) {
    Assign(actions, message.add_teammates()->mutable_actions());
  }
  message.set_wait_action(brief.wait_action);
  for (const OptionGuide& guide : brief.guides) {
    wire::Guide& item = *message.add_guides();
    item.set_change(FormatTrajectory({guide.change}));
    Assign(guide.states, item.mutable_states());
    Assign(guide.moves, item.mutable_moves());
  }
}

SeatBrief Decode(const wire::Brief& message) {
  SeatBrief brief;
  brief.variant = message.variant_name();
  brief.world = message.world();
  brief.world_index = static_cast<int>(message.world_index());
  brief.domain = message.domain();
  brief.seat = static_cast<int>(message.seat());
  brief.seats = static_cast<int>(message.seats());
  brief.layout = Decode(message.layout());
  brief.actions = ToVector(message.actions());
  brief.episodes = static_cast<int>(message.episodes());
  brief.max_steps = static_cast<int>(message.max_steps());
  brief.deterministic = message.deterministic();
  brief.fixed_start = message.fixed_start();
  brief.negative_rewards = message.negative_rewards();
  brief.agent_text = message.settings().all();
  brief.agent = ParseAgentSettings(brief.agent_text);
  for (const wire::Teammate& teammate : message.teammates()) {
    brief.teammate_actions.push_back(ToVector(teammate.actions()));
  }
  brief.wait_action = message.wait_action();
  for (const wire::Guide& item : message.guides()) {
    brief.guides.push_back(
        {ParseTrajectory(item.change())[0], ToVector(item.states()), ToVector(item.moves())});
  }
  return brief;
}

}  // namespace

void Encode(const Post& post, wire::Welcome& welcome) {
  welcome.set_seat(post.name);
  welcome.set_row_words(post.RowWords());
  for (std::size_t variant = 0; variant < post.briefs.size(); ++variant) {
    if (!post.briefs[variant]) continue;
    wire::Brief& message = *welcome.add_briefs();
    message.set_variant(variant);
    Encode(*post.briefs[variant], message);
  }
}

Post Decode(const wire::Welcome& welcome) {
  Post post{.name = welcome.seat()};
  for (const wire::Brief& message : welcome.briefs()) {
    if (message.variant() >= limits::kVariants) throw ProtocolError("a brief has no variant");
    post.briefs.resize(std::max<std::size_t>(post.briefs.size(), message.variant() + 1));
    post.briefs[message.variant()] = std::make_shared<SeatBrief>(Decode(message));
  }
  return post;
}

wire::Publication Encode(std::uint64_t ticket, int index, const Broadcast& entry) {
  wire::Publication publication;
  publication.set_ticket(ticket);
  publication.set_index(index);
  publication.set_cycle(entry.cycle);
  publication.set_world_index(entry.world);
  publication.set_seat(entry.seat);
  publication.set_trajectory(FormatTrajectory(entry.trajectory));
  return publication;
}

Broadcast Decode(const wire::Publication& publication) {
  return {static_cast<std::int64_t>(publication.cycle()),
          static_cast<int>(publication.world_index()), static_cast<int>(publication.seat()),
          ParseTrajectory(publication.trajectory())};
}

}  // namespace dooq
