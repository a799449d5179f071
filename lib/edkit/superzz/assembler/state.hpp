#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/superzz/assembler/assembler.hpp"
#include "edkit/superzz/assembler/scanner.hpp"
#include "edkit/superzz/assembler/segment.hpp"
#include "edkit/superzz/assembler/symbols.hpp"

namespace edkit::assembler {

/// Where the game's code starts unless `AT` moves it.
constexpr world::Cell program_origin = 0x100;
/// The cell that holds the head of the list that `COM` builds.
constexpr world::Cell command_list = 0xE2;
constexpr std::size_t events_per_element = 16;

/// Everything that a line can read or change.
struct State {
  State(const Source& source, const Options& chosen) : options(chosen), in(source) {}

  /// Only the second pass reports, since the first has not seen every name. Past the limit on
  /// diagnostics none is kept, so no message is formatted.
  bool will_report() {
    needs_second_pass = true;
    return second_pass && !gave_up();
  }
  bool gave_up() const { return findings.error_count() > limits::diagnostics; }

  template <class... Args>
  void error(Span where, std::string_view id, fmt::format_string<Args...> format, Args&&... args) {
    if (will_report()) findings.error(where, id, format, std::forward<Args>(args)...);
  }

  /// Each correction goes with one error.
  void correct(Correction correction) {
    if (will_report()) corrections.push_back(std::move(correction));
  }

  template <class... Args>
  void warning(Span where, std::string_view id, fmt::format_string<Args...> format,
               Args&&... args) {
    if (options.lenient || !will_report() || findings.omitted() > 0) return;
    findings.warning(where, id, format, std::forward<Args>(args)...);
  }

  Options options;
  Scanner in;
  Symbols symbols;
  Segment program{program_origin};
  Segment editor{world::editor_code};
  std::vector<world::Cell> events =
      std::vector<world::Cell>(events_per_element * world::Elements::count);
  std::vector<Statement> statements;
  std::vector<Correction> corrections;
  std::size_t filled_cells = 0;

  bool second_pass = false;
  std::uint32_t line = 0;
  /// Set by whatever makes the second pass read this line again.
  bool needs_second_pass = false;
  /// The first pass stopped early, so a name that seems undefined may be on a later line.
  bool first_pass_aborted = false;
  bool editor_overflowed = false;
  bool has_game_code = false;
  /// Whether an operand of this editor line rests on an error.
  bool has_unknown_operand = false;
  bool reported_missing_world = false;
  Diagnostics findings;
};

}  // namespace edkit::assembler
