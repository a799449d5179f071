#include "cli/completion.hpp"

#include <fmt/core.h>

#include "edkit/base/text.hpp"

namespace edkit::cli {
namespace {

using OptionInfo = CommandLine::OptionInfo;

std::string bash_value_action(const OptionInfo& option) {
  if (!option.choices.empty()) {
    return fmt::format(R"(mapfile -t COMPREPLY < <(compgen -W '{}' -- "$word"))",
                       join(option.choices, " "));
  }
  if (option.value_name == "DIR") return "compopt -o dirnames";
  return option.value_name == "FILE" ? "compopt -o default" : ":";
}

std::string zsh_value_action(const OptionInfo& option) {
  if (!option.choices.empty()) return "(" + join(option.choices, " ") + ")";
  if (option.value_name == "DIR") return "_files -/";
  return option.value_name == "FILE" ? "_files" : " ";
}

/// For the inside of a single-quoted `_arguments` specification.
std::string zsh_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\'') escaped += R"('\')";
    if (c == '[' || c == ']' || c == ':' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string bash_completion(const std::string& program, std::span<const OptionInfo> options) {
  std::vector<std::string> names;
  std::string value_cases;
  for (const OptionInfo& option : options) {
    names.push_back(join(option.names, " "));
    if (option.value_name.empty()) continue;
    value_cases += fmt::format("    {}) {}; return ;;\n", join(option.names, " | "),
                               bash_value_action(option));
  }
  return fmt::format(R"(_{0}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}}
  COMPREPLY=()
  case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{1}  esac
  if [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W '{2}' -- "$word")
  else
    compopt -o default
  fi
}}
complete -F _{0} {0}
)",
                     program, value_cases, join(names, " "));
}

std::string zsh_completion(const std::string& program, std::span<const OptionInfo> options) {
  std::string script = fmt::format("#compdef {}\n\n_arguments -s -S \\\n", program);
  for (const OptionInfo& option : options) {
    const std::string value =
        option.value_name.empty()
            ? ""
            : fmt::format(":{}:{}", zsh_escaped(option.value_name), zsh_value_action(option));
    for (const std::string& name : option.names) {
      script += fmt::format("  '*{}[{}]{}' \\\n", name, zsh_escaped(option.help), value);
    }
  }
  return script + "  '*:file:_files'\n";
}

}  // namespace edkit::cli
