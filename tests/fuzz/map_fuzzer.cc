// The input is the map of a maze.

#include "tests/fuzz/support.h"

void dooq::Fuzz(std::string_view input) {
  CheckReading({"[[world]]\ndomain = 'maze'\nmap = 'map.txt'", {{"map.txt", std::string(input)}}});
}
