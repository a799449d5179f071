#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/outline/outline.hpp"
#include "edkit/superzz/tables/text/text.hpp"

namespace edkit::tables {
namespace {

using assembler::Operation;
using assembler::Statement;

constexpr std::size_t cells_per_row = 4;

void add_row(std::string& listing, std::string_view number, std::string_view address,
             std::string_view cells, std::string_view source) {
  fmt::format_to(std::back_inserter(listing), "{:>6}  {:>7}  {:<23}{}", number, address, cells,
                 source);
  listing.erase(listing.find_last_not_of(' ') + 1).push_back('\n');
}

void add_remark(std::string& listing, std::string_view words) {
  add_row(listing, "", "", "", fmt::format("\t  -> {}", words));
}

/// The statement's line, and further rows for the cells that do not fit beside the line.
void add_cells(std::string& listing, const Statement& statement, std::size_t address,
               std::span<const Cell> cells, std::string source) {
  std::string number = std::to_string(statement.line);
  const std::string_view memory = is_editor_line(statement.operation) ? "ED:" : "";
  for (std::size_t first = 0; first == 0 || first < cells.size(); first += cells_per_row) {
    const std::string place = fmt::format("{}{:04X}", memory, address + first);
    const std::span<const Cell> rest = cells.subspan(first);
    if (first > 0 && statement.operation == Operation::fill) {
      add_row(listing, "", place, fmt::format("and {} more", rest.size()), "");
      return;
    }
    const auto row = rest.first(std::min(cells_per_row, rest.size()));
    add_row(listing, std::exchange(number, {}), place, fmt::format("{:04X}", fmt::join(row, " ")),
            std::exchange(source, {}));
  }
}

/// Describes the statement's steps, and takes them from the front of `steps`.
void add_steps(std::string& listing, const Statement& statement, std::span<const Step>& steps,
               const world::Elements* elements) {
  if (!is_editor_line(statement.operation) || statement.cells.empty()) return;
  if (steps.empty() || steps.front().statement != &statement) add_remark(listing, "never reached");
  for (; !steps.empty() && steps.front().statement == &statement; steps = steps.subspan(1)) {
    add_remark(listing, describe(steps.front(), elements));
  }
}

}  // namespace

std::string make_listing(const Source& source, const assembler::Assembly& assembly,
                         const world::Elements* elements) {
  const Tables tables{assembly.editor};
  const Outline outline{tables, assembly.statements};
  // The statements, the roots and the steps are all in the order of the source.
  auto next = assembly.statements.begin();
  auto root = outline.roots().begin();
  std::span<const Step> steps = outline.steps();
  std::string listing;
  add_row(listing, "line", "address", "cells", "source");
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    if (source.line(number).begin == source.text().size()) break;  // after the last line feed
    std::string text = printable_lines(source.line(number).text());
    if (next == assembly.statements.end() || next->line != number) {
      add_row(listing, std::to_string(number), "", "", text);
      continue;
    }
    const Statement& statement = *next++;
    if (root != outline.roots().end() && root->statement == &statement) {
      add_cells(listing, statement, root->address(), {&root->value, 1}, std::move(text));
      add_remark(listing, describe(*root++, elements));
    } else if (statement.operation == Operation::is || statement.operation == Operation::isnt) {
      const auto value = fmt::format("= {:04X}", static_cast<std::uint32_t>(statement.label_value));
      add_row(listing, std::to_string(number), "", statement.label ? value : "", text);
    } else {
      add_cells(listing, statement, statement.address, statement.cells, std::move(text));
      add_steps(listing, statement, steps, elements);
    }
  }
  return listing;
}

}  // namespace edkit::tables
