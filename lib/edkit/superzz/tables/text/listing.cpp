#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/outline/outline.hpp"
#include "edkit/superzz/tables/text/text.hpp"

namespace edkit::tables {
namespace {

using assembler::Operation;
using assembler::Statement;

constexpr std::size_t cells_per_row = 4;

std::string cells_column(std::span<const Cell> cells) {
  std::string text;
  for (const Cell cell : cells) fmt::format_to(std::back_inserter(text), "{:04X} ", cell);
  return text;
}

class ListingWriter {
 public:
  ListingWriter(const Outline& outline, const world::Elements* elements)
      : roots_(outline.roots()), steps_(outline.steps()), elements_(elements) {
    row("line", "address", "cells", "source");
  }

  void plain_line(std::uint32_t number, std::string_view text) {
    row(std::to_string(number), "", "", printable_lines(text));
  }

  void statement_line(const Statement& statement, std::string_view text) {
    const std::string number = std::to_string(statement.line);
    const std::string source = printable_lines(text);
    if (!roots_.empty() && roots_.front().statement == &statement) {
      const Root& root = roots_.front();
      row(number, place(statement, root.address()), cells_column({&root.value, 1}), source);
      remark(describe(root, elements_));
      roots_ = roots_.subspan(1);
    } else if (statement.operation == Operation::is || statement.operation == Operation::isnt) {
      const auto value = static_cast<std::uint32_t>(statement.label_value);
      row(number, "", statement.label ? fmt::format("= {:04X}", value) : "", source);
    } else {
      cell_rows(statement, number, source);
      describe_steps(statement);
    }
  }

  std::string take() { return std::move(text_); }

 private:
  static std::string place(const Statement& statement, std::size_t address) {
    return fmt::format("{}{:04X}", is_editor_line(statement.operation) ? "ED:" : "", address);
  }

  void cell_rows(const Statement& statement, std::string_view number, std::string_view source) {
    const std::span<const Cell> cells = statement.cells;
    const auto cells_from = [&](std::size_t first) {
      return cells_column(cells.subspan(first, std::min(cells_per_row, cells.size() - first)));
    };
    row(number, place(statement, statement.address), cells_from(0), source);
    for (std::size_t first = cells_per_row; first < cells.size(); first += cells_per_row) {
      const std::string address = place(statement, statement.address + first);
      if (statement.operation == Operation::fill) {
        row("", address, fmt::format("and {} more", cells.size() - first), "");
        return;
      }
      row("", address, cells_from(first), "");
    }
  }

  void describe_steps(const Statement& statement) {
    if (!is_editor_line(statement.operation) || statement.cells.empty()) return;
    if (steps_.empty() || steps_.front().statement != &statement) remark("never reached");
    for (; !steps_.empty() && steps_.front().statement == &statement; steps_ = steps_.subspan(1)) {
      remark(describe(steps_.front(), elements_));
    }
  }

  void remark(std::string_view words) { row("", "", "", fmt::format("\t  -> {}", words)); }

  void row(std::string_view number, std::string_view address, std::string_view cells,
           std::string_view source) {
    fmt::format_to(std::back_inserter(text_), "{:>6}  {:>7}  {:<23}{}", number, address, cells,
                   source);
    text_.erase(text_.find_last_not_of(' ') + 1).push_back('\n');
  }

  /// The roots and the steps that are still to be listed, in the order of the source.
  std::span<const Root> roots_;
  std::span<const Step> steps_;
  const world::Elements* elements_;
  std::string text_;
};

}  // namespace

std::string make_listing(const Source& source, const assembler::Assembly& assembly,
                         const world::Elements* elements) {
  const Tables tables{assembly.editor};
  const Outline outline{tables, assembly.statements};
  ListingWriter writer{outline, elements};
  auto statement = assembly.statements.begin();
  for (std::uint32_t number = 1; number <= source.line_count(); ++number) {
    const Span line = source.line(number);
    if (line.begin == source.text().size()) break;  // nothing follows the last line feed
    if (statement != assembly.statements.end() && statement->line == number) {
      writer.statement_line(*statement++, line.text());
    } else {
      writer.plain_line(number, line.text());
    }
  }
  return writer.take();
}

}  // namespace edkit::tables
