#pragma once

#include <span>
#include <string>

#include "cli/command_line.hpp"

namespace edkit::cli {

std::string bash_completion(const std::string& program,
                            std::span<const CommandLine::OptionInfo> options);
std::string zsh_completion(const std::string& program,
                           std::span<const CommandLine::OptionInfo> options);

}  // namespace edkit::cli
