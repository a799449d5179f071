#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <deque>
#include <iterator>
#include <span>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/system/calls.hpp"
#include "edkit/base/text.hpp"
#include "edkit/toolkit/core/run.hpp"

namespace edkit::cli {
namespace {

constexpr std::size_t help_width = 100;
constexpr std::size_t help_indent = 28;

/// `term` and then `text`, wrapped in a column of its own.
std::string help_entry(const std::string& term, std::string_view text) {
  std::string entry = "  " + term;
  std::size_t column = entry.size() + 2 > help_indent ? help_width : entry.size();
  for (const std::string_view word : split(text, ' ')) {
    if (column + 1 + word.size() > help_width) {
      entry += '\n';
      column = 0;
    }
    const std::size_t gap = column < help_indent ? help_indent - column : 1;
    entry.append(gap, ' ').append(word);
    column += gap + word.size();
  }
  return entry + '\n';
}

}  // namespace

struct CommandLine::Parser {
  /// Declares an option with one value, which `store` gets each time it is given.
  CLI::Option* add(const std::string& names, OptionInfo info,
                   const std::function<void(const std::string&)>& store) {
    const bool is_path = info.value_name == "FILE" || info.value_name == "DIR";
    const auto store_all = [this, names, is_path, store](const CLI::results_t& values) {
      if (is_path)
        std::ranges::for_each(values, [&](const auto& value) { check_path(names, value); });
      std::ranges::for_each(values, store);
      return true;
    };
    CLI::Option* const option = app.add_option(names, store_all)->type_name(info.value_name);
    describe(names, std::move(info));
    return option;
  }

  void describe(const std::string& names, OptionInfo info) {
    for (const std::string_view name : split(names, ',')) info.names.emplace_back(name);
    const std::string value = info.choices.empty() ? info.value_name : join(info.choices, "|");
    options_help +=
        help_entry(join(info.names, ", ") + (value.empty() ? "" : " " + value), info.help);
    options.push_back(std::move(info));
  }

  /// A script with an unset variable gives an empty name, or lets the next option become the name.
  void check_path(const std::string& names, const std::string& value) const {
    const std::string_view name = split(names, ',').back();
    if (value.empty()) throw UsageError("{} needs a name after it", name);
    if (find_option(value) != nullptr) {
      throw UsageError(
          "{0} needs a name, and '{1}' is an option; for a file of that name, write ./{1}", name,
          value);
    }
  }

  const OptionInfo* find_option(std::string_view name) const {
    const auto found = std::ranges::find_if(options, [&](const OptionInfo& option) {
      return std::ranges::count(option.names, name) > 0;
    });
    return found == options.end() ? nullptr : &*found;
  }

  /// In the reverse order that CLI11 wants. It would read `--name=` as `--name`, and take the next
  /// argument for its value.
  std::vector<std::string> arguments_of(std::span<const std::string> given) const {
    std::vector<std::string> arguments;
    bool options_ended = false;
    for (const std::string_view argument : given) {
      options_ended = options_ended || argument == "--";
      const std::string_view name = argument.substr(0, argument.size() - 1);
      const OptionInfo* option =
          !options_ended && argument.ends_with('=') ? find_option(name) : nullptr;
      const bool has_empty_value = option != nullptr && !option->value_name.empty();
      arguments.emplace_back(has_empty_value ? name : argument);
      if (has_empty_value) arguments.emplace_back();
    }
    std::ranges::reverse(arguments);
    return arguments;
  }

  /// CLI11 leaves over both the inputs and the options that it does not know.
  void take_inputs() {
    bool options_ended = false;
    for (const std::string& argument : app.remaining()) {
      if (argument == "--" && !std::exchange(options_ended, true)) continue;
      if (!options_ended && argument.size() > 1 && argument[0] == '-') unknown_option(argument);
      std::ranges::move(os::expand_wildcards(argument), std::back_inserter(inputs));
    }
  }

  [[noreturn]] void unknown_option(const std::string& argument) const {
    const std::string name = argument.substr(0, argument.find('='));
    Suggestion suggestion{name};
    for (const OptionInfo& option : options) suggestion.consider(option.names.back());
    throw UsageError("unknown option '{}'{}", name, suggestion.hint());
  }

  CLI::App app;
  std::string program;
  std::string summary;
  std::vector<OptionInfo> options;
  std::string options_help;
  std::string examples_help;

  std::string input_name;
  std::string input_help;
  std::size_t min_inputs = 0;
  std::size_t max_inputs = 0;
  std::vector<std::string> inputs;

  // Deques, because callers hold references to the values.
  std::deque<bool> flags;
  std::deque<std::optional<std::string>> texts;
  std::deque<std::vector<std::string>> lists;
  std::deque<std::optional<std::int64_t>> integers;
};

CommandLine::CommandLine(const std::string& program, const std::string& summary)
    : parser_(std::make_unique<Parser>()) {
  parser_->program = program;
  parser_->summary = summary;
  parser_->app.set_help_flag();
  parser_->app.allow_extras();
}

CommandLine::~CommandLine() = default;

const std::vector<std::string>& CommandLine::inputs(const std::string& value_name,
                                                    const std::string& help, std::size_t min,
                                                    std::size_t max) {
  parser_->input_name = value_name;
  parser_->input_help = help;
  parser_->min_inputs = min;
  parser_->max_inputs = max;
  return parser_->inputs;
}

const bool& CommandLine::flag(const std::string& names, const std::string& help) {
  bool& value = parser_->flags.emplace_back(false);
  parser_->describe(names, {.help = help});
  parser_->app.add_flag_callback(names, [&value] { value = true; });
  return value;
}

const std::optional<std::string>& CommandLine::option(const std::string& names,
                                                      const std::string& value_name,
                                                      const std::string& help) {
  auto& value = parser_->texts.emplace_back();
  parser_->add(names, {.value_name = value_name, .help = help},
               [&value](const std::string& text) { value = text; });
  return value;
}

const std::vector<std::string>& CommandLine::repeated(const std::string& names,
                                                      const std::string& value_name,
                                                      const std::string& help) {
  auto& values = parser_->lists.emplace_back();
  parser_
      ->add(names, {.value_name = value_name, .help = help},
            [&values](const std::string& text) { values.push_back(text); })
      ->take_all();
  return values;
}

const std::optional<std::string>& CommandLine::choice(const std::string& names,
                                                      const std::vector<std::string>& choices,
                                                      const std::string& help) {
  auto& value = parser_->texts.emplace_back();
  const auto store = [&value, names, choices](const std::string& text) {
    if (std::ranges::find(choices, text) == choices.end()) {
      throw UsageError("{} takes one of {}, not '{}'{}", split(names, ',').back(),
                       join(choices, ", "), text, did_you_mean(text, choices));
    }
    value = text;
  };
  parser_->add(names, {.value_name = "CHOICE", .choices = choices, .help = help}, store)
      ->take_last();
  return value;
}

const std::optional<std::int64_t>& CommandLine::integer(const std::string& names,
                                                        const std::string& value_name,
                                                        std::int64_t min, std::int64_t max,
                                                        const std::string& help) {
  auto& value = parser_->integers.emplace_back();
  const auto store = [&value, names, min, max](const std::string& text) {
    value = parse_integer(text);
    if (!value || *value < min || *value > max) {
      throw UsageError("{} takes a whole number from {} to {}, not '{}'", split(names, ',').back(),
                       min, max, text);
    }
  };
  parser_->add(names, {.value_name = value_name, .help = help}, store)->take_last();
  return value;
}

void CommandLine::section(const std::string& heading) {
  parser_->options_help += "\n" + heading + ":\n";
}

void CommandLine::example(const std::string& command, const std::string& purpose) {
  parser_->examples_help += fmt::format("  {}\n      {}\n", command, purpose);
}

void CommandLine::parse(int argc, const char* const* argv) {
  try {
    parser_->app.parse(parser_->arguments_of(os::arguments(argc, argv)));
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}", to_lower(std::string_view{error.what()}));
  }
  parser_->take_inputs();
}

void CommandLine::check_input_count() const {
  const Parser& parser = *parser_;
  if (parser.inputs.size() < parser.min_inputs) throw UsageError("missing {}", parser.input_name);
  if (parser.inputs.size() > parser.max_inputs) {
    throw UsageError("unexpected argument '{}'", parser.inputs[parser.max_inputs]);
  }
}

const std::vector<std::string>& CommandLine::given_inputs() const {
  return parser_->inputs;
}

std::string CommandLine::help() const {
  const Parser& parser = *parser_;
  const bool has_heading = parser.options_help.starts_with('\n');
  return fmt::format("{}\n\nUsage: {} [OPTIONS] {}{}\n\n{}{}{}\nExamples:\n{}", parser.summary,
                     parser.program, parser.input_name, parser.max_inputs == SIZE_MAX ? "..." : "",
                     help_entry(parser.input_name, parser.input_help),
                     has_heading ? "" : "\nOptions:\n", parser.options_help, parser.examples_help);
}

const std::vector<CommandLine::OptionInfo>& CommandLine::options() const {
  return parser_->options;
}

}  // namespace edkit::cli
