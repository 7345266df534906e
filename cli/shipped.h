#pragma once

#include <filesystem>
#include <string>

#include "core/text.h"

// The experiments that come with dooq.
namespace dooq {

// share/dooq/experiments, beside the program (a build tree) or beside its folder (an install).
std::filesystem::path ShippedFolder();

// In alphabetical order.
Names ShippedNames();

// The file at `text` if there is one, else the shipped experiment of that name. Throws InputError.
std::filesystem::path FindExperiment(const std::string& text);

}  // namespace dooq
