#include "edkit/superzz/lint/line_repairs.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "edkit/superzz/assembler/mnemonics.hpp"

namespace edkit::lint {
namespace {

using Role = assembler::Word::Role;

/// A label that is further from its statement than this was hardly meant for it.
constexpr std::uint32_t most_lines_between = 50;

/// The next line that has code, if that is an editor line with no label.
Span unlabelled_editor_line_after(const Source& source, std::uint32_t line) {
  const std::uint32_t last = std::min(line + most_lines_between, source.line_count());
  while (++line <= last) {
    const std::vector<assembler::Word> words = assembler::words_of(source.line(line));
    if (words.empty() || words.front().role == Role::comment) continue;
    const bool fits = words.front().role == Role::mnemonic &&
                      is_editor_line(assembler::find_mnemonic(words.front().span.text()).operation);
    return fits ? source.line(line) : Span{};
  }
  return {};
}

}  // namespace

Repair moving_label(const Subject& subject, std::string_view name) {
  const auto found = subject.names().find(name);
  if (found == subject.names().end()) return {};
  const assembler::Occurrences& occurrences = found->second;
  if (occurrences.definitions.size() != 1 || occurrences.used_by_game) return {};

  const Source& source = *subject.document().source;
  const std::uint32_t number = source.line_number(occurrences.definitions.front().begin);
  const Span line = source.line(number);
  const std::vector<assembler::Word> words = assembler::words_of(line);
  const Span next = unlabelled_editor_line_after(source, number);
  if (!next || (words.size() > 1 && words[1].role != Role::comment)) return {};

  const std::string_view label = line.text().substr(0, line.text().find_first_of(" \t;"));
  const Span removed = words.size() > 1 ? source.span_of(label)
                                        : source.span(line.begin, source.line(number + 1).begin);
  // Where spaces indent the statement, it keeps its column if the label fits before it.
  const std::size_t spaces = std::max<std::size_t>(next.text().find_first_not_of(' '), 1);
  const Span taken = source.span(next.begin, next.begin + std::min(spaces - 1, label.size()));
  return {{removed, ""}, {taken, std::string{label}}};
}

Repair adding_line(const assembler::Statement& after, std::string_view text) {
  const Source& source = *after.span.source;
  const Span line = source.line(after.line);
  std::string indent{source.span(line.begin, after.mnemonic.begin).text()};
  if (const std::size_t tab = indent.find('\t'); tab != std::string::npos) {
    indent.erase(0, tab);
  } else {
    indent.assign(indent.size(), ' ');
  }
  const bool has_returns = source.text().substr(source.line(1).end).starts_with('\r');
  return {{source.span(line.end, line.end), (has_returns ? "\r\n" : "\n") + indent.append(text)}};
}

}  // namespace edkit::lint
