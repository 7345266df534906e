#include "core/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sodium.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <system_error>

#include "core/version.h"

namespace dooq {
namespace {

struct Header {
  std::array<char, 4> magic{'d', 'o', 'o', 'q'};
  std::uint32_t version = kFormatVersion;
  std::uint64_t length = 0;
  std::array<unsigned char, crypto_shorthash_BYTES> checksum{};
};

// SipHash-2-4 with a zero key.
decltype(Header::checksum) Checksum(std::string_view payload) {
  decltype(Header::checksum) checksum{};
  const std::array<unsigned char, crypto_shorthash_KEYBYTES> key{};
  crypto_shorthash(checksum.data(), reinterpret_cast<const unsigned char*>(payload.data()),
                   payload.size(), key.data());
  return checksum;
}

}  // namespace

Descriptor::Descriptor(std::filesystem::path path, int flags, int mode)
    : path_(std::move(path)), fd_(open(path_.c_str(), flags | O_CLOEXEC, mode)) {
  if (fd_ < 0) Fail("open");
}

Descriptor::~Descriptor() { close(fd_); }

void Descriptor::Fail(std::string_view action) const {
  throw std::system_error(errno, std::generic_category(),
                          fmt::format("cannot {} {}", action, path_.string()));
}

void Descriptor::Write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(fd_, bytes.data(), bytes.size()));
    if (written < 0) Fail("write");
    bytes.remove_prefix(written);
  }
}

std::string Descriptor::Read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  std::size_t have = 0;
  while (have < size) {
    const auto at = static_cast<off_t>(offset + have);
    const ssize_t got = TEMP_FAILURE_RETRY(pread(fd_, &bytes[have], size - have, at));
    if (got < 0) Fail("read");
    if (got == 0) break;
    have += got;
  }
  bytes.resize(have);
  return bytes;
}

std::uint64_t Descriptor::Size() const {
  struct stat status {};
  if (fstat(fd_, &status) != 0) Fail("read");
  return status.st_size;
}

void Descriptor::Truncate(std::uint64_t size) const {
  if (ftruncate(fd_, static_cast<off_t>(size)) != 0) Fail("shorten");
}

void Descriptor::Sync() const {
  if (fsync(fd_) != 0) Fail("write");
}

// A file system without locks, as some clusters have, grants every one.
bool Descriptor::TryLock() const { return flock(fd_, LOCK_EX | LOCK_NB) == 0 || errno != EAGAIN; }

WholeFile::WholeFile(const std::filesystem::path& path)
    : path_(path),
      draft_(path.parent_path() / ("." + path.filename().string() + ".part")),
      file_(draft_, O_WRONLY | O_CREAT | O_TRUNC) {}

WholeFile::~WholeFile() {
  std::error_code ignored;
  std::filesystem::remove(draft_, ignored);
}

void WholeFile::Commit() {
  file_.Sync();
  std::filesystem::rename(draft_, path_);
}

void WriteWholeFile(const std::filesystem::path& path, std::string_view bytes) {
  WholeFile file(path);
  file.Write(bytes);
  file.Commit();
}

std::string RecordHeader(std::string_view payload) {
  const Header header{.length = payload.size(), .checksum = Checksum(payload)};
  return {reinterpret_cast<const char*>(&header), sizeof header};
}

std::optional<std::string> ReadRecord(const Descriptor& file, std::uint64_t& offset) {
  const std::string stored = file.Read(offset, sizeof(Header));
  if (stored.size() < sizeof(Header)) return std::nullopt;
  Header header;
  std::memcpy(static_cast<void*>(&header), stored.data(), sizeof header);
  if (header.length > file.Size()) return std::nullopt;
  std::string payload = file.Read(offset + sizeof header, header.length);
  if (header.magic != Header().magic || header.checksum != Checksum(payload)) return std::nullopt;
  offset += sizeof header + payload.size();
  return payload;
}

}  // namespace dooq
