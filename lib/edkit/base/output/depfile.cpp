#include <string_view>

#include "edkit/base/output/outputs.hpp"

namespace edkit {
namespace {

// No escape serves both: Ninja splits a name at the first nine, Make takes a name with '=' for an
// assignment and one with '%' for a pattern, and both fail on the rest.
constexpr std::string_view unreadable_characters = "'\"&?*^<>`=%;|\t";

std::string depfile_name(const Path& path, Diagnostics& diagnostics) {
  const std::string& name = path.string();
  if (name.find_first_of("\r\n") != std::string::npos) {
    // What followed the break would be a rule of the file's own making.
    throw InputError({}, "depfile-name", "a depfile cannot hold the line break in '{}'", name);
  }
  if (const auto at = name.find_first_of(unreadable_characters); at != std::string::npos) {
    diagnostics.warning({}, "depfile-name",
                        "Make or Ninja will misread the '{}' in '{}'; rename the file", name[at],
                        name);
  }

  std::string escaped;
  std::size_t backslashes = 0;
  for (const char c : name) {
    if (c == ' ' || c == ';') escaped.append(backslashes, '\\');
    if (c == ' ' || c == ';' || c == '#' || c == ':') escaped += '\\';
    if (c == '$') escaped += '$';
    escaped += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return escaped;
}

}  // namespace

std::string depfile_text(std::span<const Path> targets, std::span<const Path> inputs,
                         Diagnostics& diagnostics) {
  std::string rule;
  for (const Path& target : targets) {
    if (!rule.empty()) rule += ' ';
    rule += depfile_name(target, diagnostics);
  }
  rule += ':';

  std::string empty_rules;
  for (const Path& input : inputs) {
    const std::string name = depfile_name(input, diagnostics);
    rule += " \\\n  " + name;
    empty_rules += name + ":\n";
  }
  return rule + "\n" + empty_rules;
}

}  // namespace edkit
