#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace edkit::cli {

/// Declares options, with the parser kept out of sight. Each call returns a reference that holds
/// the value once the command line is parsed. `names` is like "-o,--output".
class CommandLine {
 public:
  /// An option as shell completion needs it.
  struct OptionInfo {
    std::vector<std::string> names;
    /// Empty for a flag. FILE and DIR complete as paths.
    std::string value_name;
    std::vector<std::string> choices;
    std::string help;
  };

  CommandLine(const std::string& program, const std::string& summary);
  ~CommandLine();

  /// The positional arguments, of which there must be `min` to `max`.
  const std::vector<std::string>& inputs(const std::string& value_name, const std::string& help,
                                         std::size_t min = 1, std::size_t max = SIZE_MAX);
  const bool& flag(const std::string& names, const std::string& help);
  const std::optional<std::string>& option(const std::string& names, const std::string& value_name,
                                           const std::string& help);
  const std::vector<std::string>& repeated(const std::string& names, const std::string& value_name,
                                           const std::string& help);
  const std::optional<std::string>& choice(const std::string& names,
                                           const std::vector<std::string>& choices,
                                           const std::string& help);
  const std::optional<std::int64_t>& integer(const std::string& names,
                                             const std::string& value_name, std::int64_t min,
                                             std::int64_t max, const std::string& help);

  /// Options declared from here on stand under this heading in `--help`.
  void section(const std::string& heading);
  /// `--help` ends with the examples.
  void example(const std::string& command, const std::string& purpose);

 protected:
  // Each step throws a `UsageError`. There are two steps because `--help` needs no input.
  void parse(int argc, const char* const* argv);
  void check_input_count() const;
  const std::vector<std::string>& given_inputs() const;

  std::string help() const;
  const std::vector<OptionInfo>& options() const;

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace edkit::cli
