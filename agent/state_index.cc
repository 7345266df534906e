#include "agent/state_index.h"

#include <cstring>

namespace dooq {
namespace {

std::string_view AsBytes(AbstractState state) {
  return {reinterpret_cast<const char*>(state.data()), state.size_bytes()};
}

}  // namespace

int StateIndex::FindWide(AbstractState state) const {
  const auto found = wide_.find(AsBytes(state));
  return found == wide_.end() ? kUnknown : found->second;
}

int StateIndex::Append(AbstractState state) {
  const int number = size();
  if (words_ > 1) {
    wide_.emplace(AsBytes(state), number);
  } else {
    narrow_.emplace(Key{state[0]}, number);
  }
  return number;
}

std::size_t StateIndex::bytes() const {
  constexpr std::size_t kHeapOverhead = 16;
  return narrow_.bucket_count() * (sizeof(decltype(narrow_)::value_type) + 1) +
         wide_.bucket_count() * (sizeof(decltype(wide_)::value_type) + 1) +
         wide_.size() * (words_ * sizeof(Word) + kHeapOverhead);
}

std::vector<Word> StateIndex::ListStates() const {
  std::vector<Word> states(static_cast<std::size_t>(size()) * words_);
  for (const auto& [key, number] : narrow_) states[number] = key.word;
  for (const auto& [bytes, number] : wide_) {
    std::memcpy(&states[static_cast<std::size_t>(number) * words_], bytes.data(), bytes.size());
  }
  return states;
}

void StateIndex::Clear() {
  narrow_.clear();
  wide_.clear();
}

void StateIndex::Persist(Archive& archive) {
  std::vector<Word> states = archive.loading() ? std::vector<Word>() : ListStates();
  archive(states);
  if (!archive.loading()) return;
  Clear();
  if (words_ == 1) narrow_.reserve(states.size());
  for (std::size_t at = 0; at + words_ <= states.size(); at += words_) {
    Append(AbstractState(states).subspan(at, words_));
  }
}

}  // namespace dooq
