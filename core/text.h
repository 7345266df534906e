#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace dooq {

using Names = std::vector<std::string>;

std::string Lower(std::string_view text);
std::string_view Trim(std::string_view text);
Names Split(std::string_view text, std::string_view separator);
// The lines of a text file, whichever way they end, without a byte order mark.
std::vector<std::string_view> SplitLines(std::string_view text);
std::string Join(const Names& names, std::string_view separator = ", ");

// Text as one word of a command. sh, zsh and fish all read it the same.
std::string ShellQuote(std::string_view text);

// The number of characters in UTF-8 text.
int Width(std::string_view text);

// A number for people: "59,574", "12.3" or "0.0457".
std::string FormatNumber(double number);

// Rows of cells as aligned lines. Columns from `numeric` on are set flush right.
std::string FormatColumns(const std::vector<Names>& rows, std::size_t numeric = -1);

// The name that `word` most likely misspells, or "" if none is close.
std::string Nearest(std::string_view word, const Names& names);

// The end of an error about an unknown `word`: the nearest name, if any, and all valid ones.
std::string Suggest(std::string_view word, const Names& names);

// The bytes of a regular file. Throws InputError if it is missing or longer than `limit`.
std::string ReadFile(const std::filesystem::path& path, std::size_t limit);

}  // namespace dooq
