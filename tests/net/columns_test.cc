#include "net/columns.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace dooq {
namespace {

TEST(Columns, SendASharedByteOnce) {
  std::string packed;
  PackColumns(std::vector<Word>{0x0701, 0x0702, 0x0703}, 1, packed);
  EXPECT_EQ(packed, std::string("\1\1\2\3\7\0\0\0\0\0\0", 11));
}

RC_GTEST_PROP(Columns, GiveTheRowsBackAndRefuseAnotherLength, (Word varying)) {
  const auto words = *rc::gen::inRange<std::size_t>(1, 6);
  const auto lanes = *rc::gen::inRange<std::size_t>(1, 20);
  auto rows = *rc::gen::container<std::vector<Word>>(words * lanes, rc::gen::arbitrary<Word>());
  for (Word& word : rows) word |= ~varying;
  std::string packed;
  PackColumns(rows, words, packed);
  std::vector<Word> unpacked(rows.size());
  RC_ASSERT(UnpackColumns(packed, words, unpacked));
  RC_ASSERT(unpacked == rows);
  RC_ASSERT(!UnpackColumns(packed + "x", words, unpacked));
  packed.resize(*rc::gen::inRange<std::size_t>(0, packed.size()));
  RC_ASSERT(!UnpackColumns(packed, words, unpacked));
}

}  // namespace
}  // namespace dooq
