#include "net/columns.h"

#include <array>
#include <bit>

namespace dooq {

void PackColumns(std::span<const Word> rows, std::size_t row_words, std::string& packed) {
  const std::size_t lanes = rows.size() / row_words;
  packed.clear();
  for (std::size_t word = 0; word < row_words; ++word) {
    const Word* column = &rows[word];
    Word varying = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      varying |= column[lane * row_words] ^ column[0];
    const std::size_t mask_at = packed.size();
    packed.push_back(0);
    for (int byte = 0; byte < 8; ++byte) {
      const bool varies = (varying >> 8 * byte & 0xff) != 0;
      const std::size_t count = varies ? lanes : 1;
      packed[mask_at] |= static_cast<char>(varies << byte);
      packed.resize(packed.size() + count);
      char* out = packed.data() + packed.size() - count;
      const char* in = reinterpret_cast<const char*>(column) + byte;
      for (std::size_t lane = 0; lane < count; ++lane) out[lane] = in[lane * row_words * 8];
    }
  }
}

bool UnpackColumns(std::string_view packed, std::size_t row_words, std::span<Word> rows) {
  const std::size_t lanes = rows.size() / row_words;
  if (lanes == 0) return false;
  for (std::size_t word = 0; word < row_words; ++word) {
    if (packed.empty()) return false;
    const auto mask = static_cast<unsigned char>(packed[0]);
    if (packed.size() < 9 + std::popcount(mask) * (lanes - 1)) return false;
    // Whole words first, for the bytes that all lanes share.
    std::array<const char*, 8> starts{};
    Word first = 0;
    packed.remove_prefix(1);
    for (int byte = 0; byte < 8; ++byte) {
      starts[byte] = packed.data();
      first |= Word{static_cast<unsigned char>(packed[0])} << 8 * byte;
      packed.remove_prefix((mask >> byte & 1) != 0 ? lanes : 1);
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) rows[lane * row_words + word] = first;
    for (int byte = 0; byte < 8; ++byte) {
      if ((mask >> byte & 1) == 0) continue;
      const char* in = starts[byte];
      char* out = reinterpret_cast<char*>(&rows[word]) + byte;
      for (std::size_t lane = 0; lane < lanes; ++lane) out[lane * row_words * 8] = in[lane];
    }
  }
  return packed.empty();
}

}  // namespace dooq
