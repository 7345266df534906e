#pragma once

#include <span>
#include <string>
#include <vector>

#include "env_server/stage.h"

namespace dooq {

// Copies of one world that a caller steps together, with no learners and no trials. It answers the
// frames that proto/dooq/worlds.proto describes.
class Gallery {
 public:
  // `setup` draws what stays the same in all lanes. Throws InputError if a frame would be too long.
  Gallery(WorldPlan plan, Random setup, int lanes);
  Gallery(const Gallery&) = delete;
  Gallery& operator=(const Gallery&) = delete;

  [[nodiscard]] std::string Offer() const;
  // The answer lasts until the next call.
  std::string_view Answer(std::string_view request);

 private:
  struct Lane {
    Stage stage;
    Random chance;
  };

  void Reset(std::string_view seed);
  bool Step(std::string_view actions);
  void Show(std::size_t lane);

  WorldPlan plan_;
  std::size_t seats_;
  std::size_t fields_ = 0;  // The most of any seat, as with the actions.
  std::size_t actions_ = 0;
  std::vector<Lane> lanes_;
  std::vector<std::int64_t> asked_;
  std::vector<Action> joint_;
  std::vector<std::vector<Word>> rows_;
  std::vector<Word*> row_starts_;

  std::string frame_;
  // Its arrays.
  char* rewards_;
  char* observations_;
  char* legal_;
  char* replaced_;
  char* terminated_;
  char* truncated_;
  std::string drawing_;
};

}  // namespace dooq
