#include "edkit/superzz/lint/example.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace edkit::lint {
namespace {

constexpr std::array<std::pair<std::string_view, int>, 3> example_elements{
    {{"WALL", 2}, {"GEM", 3}, {"BAT", 11}}};

std::string example_line(std::string_view text) {
  const std::string_view first_word = text.substr(0, text.find(' '));
  if (!first_word.ends_with(':')) return fmt::format("{:8}{}\n", "", text);
  return fmt::format("{:8}{}\n", first_word.substr(0, first_word.size() - 1),
                     text.substr(first_word.size() + 1));
}

}  // namespace

std::string example_source(std::string_view example) {
  constexpr std::string_view line_break = " / ";
  std::string body;
  for (std::string_view rest = example; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find(line_break));
    body += example_line(line);
    rest.remove_prefix(std::min(line.size() + line_break.size(), rest.size()));
  }
  std::string definitions;
  for (const auto& [name, kind] : example_elements) {
    if (body.find(name) != std::string::npos) {
      definitions += example_line(fmt::format("{}: IS {}", name, kind));
    }
  }
  return definitions + body;
}

}  // namespace edkit::lint
