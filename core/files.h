#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Files that survive a crash. Every failure throws std::system_error with the file's name.
namespace dooq {

class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags, int mode = 0666);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  void Write(std::string_view bytes) const;
  // Fewer than `size` bytes at the end of the file.
  [[nodiscard]] std::string Read(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] std::uint64_t Size() const;
  void Truncate(std::uint64_t size) const;
  void Sync() const;
  // Takes a lock that lasts as long as this object. False if another process has it.
  [[nodiscard]] bool TryLock() const;

 private:
  [[noreturn]] void Fail(std::string_view action) const;

  std::filesystem::path path_;
  int fd_;
};

// A file that appears whole on Commit, or not at all.
class WholeFile {
 public:
  explicit WholeFile(const std::filesystem::path& path);
  WholeFile(const WholeFile&) = delete;
  WholeFile& operator=(const WholeFile&) = delete;
  ~WholeFile();

  void Write(std::string_view bytes) const { file_.Write(bytes); }
  void Commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  Descriptor file_;
};

void WriteWholeFile(const std::filesystem::path& path, std::string_view bytes);

// A stored record is a header, with the format's version, a length and a checksum, and then its
// payload.
std::string RecordHeader(std::string_view payload);

// Reads the record at `offset` and moves past it. Nothing if it is torn, damaged or absent.
std::optional<std::string> ReadRecord(const Descriptor& file, std::uint64_t& offset);

}  // namespace dooq
