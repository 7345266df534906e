#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/layout.h"

namespace dooq {

// The short form of a request's rows, which agent.proto describes. Most bytes of a row are the same
// in every lane, and with keys every byte sent is encrypted.

void PackColumns(std::span<const Word> rows, std::size_t row_words, std::string& packed);

// Returns false if `packed` does not hold exactly as many rows as `rows` has room for.
[[nodiscard]] bool UnpackColumns(std::string_view packed, std::size_t row_words,
                                 std::span<Word> rows);

}  // namespace dooq
