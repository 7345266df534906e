#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace dooq {

static_assert(std::endian::native == std::endian::little, "rows and checkpoints are little-endian");

// Saves or loads state for a checkpoint. A class lists its state once, for both directions:
//
//   void Persist(Archive& archive) { archive(steps_, table_); }
//
// It takes such classes, trivially copyable values, and strings and vectors of either. A change to
// what any Persist lists is a change of the stored format (docs/output.md).
class Archive {
 public:
  template <typename T>
  static std::string Save(T& value) {
    Archive archive;
    archive(value);
    return std::move(archive.output_);
  }

  template <typename T>
  static void Load(std::string_view bytes, T& value) {
    Archive archive;
    archive.loading_ = true;
    archive.input_ = bytes;
    archive(value);
    if (!archive.input_.empty()) Mismatch();
  }

  [[nodiscard]] bool loading() const { return loading_; }

  template <typename... T>
  void operator()(T&... values) {
    (Visit(values), ...);
  }

 private:
  [[noreturn]] static void Mismatch() {
    throw std::runtime_error("the saved state does not fit this experiment");
  }

  template <typename T>
  static constexpr bool kPersists = requires(T& value, Archive& archive) {
    value.Persist(archive);
  };

  template <typename T>
  void Visit(T& value) {
    if constexpr (kPersists<T>) {
      value.Persist(*this);
    } else if constexpr (std::is_trivially_copyable_v<T>) {
      Copy(&value, sizeof value);
    } else {
      using Item = typename T::value_type;
      std::uint64_t size = value.size();
      Visit(size);
      if (loading_ && size > input_.size()) Mismatch();
      value.resize(size);
      if constexpr (std::is_trivially_copyable_v<Item> && !kPersists<Item>) {
        if (size > 0) Copy(value.data(), size * sizeof(Item));
      } else {
        for (Item& item : value) Visit(item);
      }
    }
  }

  void Copy(void* data, std::size_t size) {
    if (!loading_) {
      output_.append(static_cast<const char*>(data), size);
      return;
    }
    if (size > input_.size()) Mismatch();
    std::memcpy(data, input_.data(), size);
    input_.remove_prefix(size);
  }

  bool loading_ = false;
  std::string_view input_;
  std::string output_;
};

}  // namespace dooq
