#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/lint/rules/support.hpp"

namespace edkit::lint {
namespace {

using Role = assembler::Word::Role;

constexpr Rule bad_address{
    "bad-address",
    Severity::error,
    "a root or a menu item points outside the editor's code",
    "The editor does nothing, or runs roots and free memory as code. The usual causes are an "
    "element number with the abnormal flag, a label on a line of its own (which gets an address in "
    "the game's program), and a root with nothing after it.",
    R"(ED1 1 / ED 0,BAT,$8000)",
    R"(ED1 1 / ED 0,BAT,$0000)",
    needs_nothing,
    "moves a label that stands alone to the editor line after it, unless the game uses the label",
};

constexpr Rule target_mid_instruction{
    "target-mid-instruction",
    Severity::error,
    "a root or a menu item points into the middle of a statement",
    "The editor runs the operands as instructions. Put a label on the statement that is meant.",
    R"(ED1 1 / ED 0,PUT+1,$8000 / PUT: ED 'P',WALL,$4000 / ED 0)",
    R"(ED1 1 / ED 0,PUT,$8000 / PUT: ED 'P',WALL,$4000 / ED 0)",
};

constexpr Rule wrong_table_kind{
    "wrong-table-kind",
    Severity::error,
    "a table is used as one of another kind",
    "Only the reference says whether an address holds a menu, a parameter editor or a revealing "
    "list. The editor misreads the table, and often exits or hangs. In a menu item, the flag $8000 "
    "runs an editor and $C000 shows a list.",
    R"(ED1 1 / ED 0,WALLS,$8000 / WALLS: ED $100+WALL,$0C23 / ED 0)",
    R"(ED1 1 / ED 0,WALLS,$C000 / WALLS: ED $100+WALL,$0C23 / ED 0)",
};

constexpr Rule missing_end{
    "missing-end",
    Severity::error,
    "a table has no terminator",
    "A menu ends with ED 2, and a parameter editor or a revealing list with ED 0. Without that a "
    "menu hangs the editor or shows rubbish, and the others run on into whatever follows.",
    R"(ED1 1 / ED 1,"Items:" / ED 'G',"Gem",GEM,$0000)",
    R"(ED1 1 / ED 1,"Items:" / ED 'G',"Gem",GEM,$0000 / ED 2)",
    needs_nothing,
    "adds the terminator, unless the table has other mistakes",
};

constexpr Rule fall_through{
    "fall-through",
    Severity::warning,
    "a menu or a form runs on into the next one",
    "The editor shows the two as one. Parameter editors may share a tail, as long as the first has "
    "not opened a form.",
    R"(ED0 BAT / ED 'H',"Bat" / ED0 GEM / ED 'H',"Gem" / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED 0 / ED0 GEM / ED 'H',"Gem" / ED 0)",
    needs_nothing,
    "adds the terminator, if the next table starts with a heading or a default of its own",
};

/// A label that is more lines than this before a statement was hardly meant for that statement.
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

/// Moves a label that stands alone on its line to the editor line that follows. Empty unless that
/// is the one right answer.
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
  // A statement that is indented with spaces keeps its column, if the label fits before it.
  const std::size_t spaces = std::max<std::size_t>(next.text().find_first_not_of(' '), 1);
  const Span taken = source.span(next.begin, next.begin + std::min(spaces - 1, label.size()));
  return {{removed, ""}, {taken, std::string{label}}};
}

/// Adds a line after a statement, with the same indent and line ending.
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

Place at_target(const Reference& reference) {
  return reference.item ? at(*reference.item, Operand::item_kind) : at_value(*reference.root);
}

/// False without a source, and for a root with no second operand.
bool target_means(const Reference& reference, assembler::Meaning meaning) {
  if (const auto& item = reference.item) {
    const assembler::Operand* written = item->written_cell(item->index_of(Operand::item_kind));
    return written != nullptr && written->meaning == meaning;
  }
  const Root& root = *reference.root;
  return root.statement != nullptr && !root.implicit() &&
         root.statement->operands.back().meaning == meaning;
}

std::string why_bad_address(const Reference& reference) {
  const Span written = at_target(reference).span;
  const std::string target =
      written ? fmt::format("{:.80}", written.text()) : spell_hex(reference.target);
  const std::string_view kind = name_of(reference.kind);
  if (reference.root != nullptr && reference.root->implicit()) {
    return fmt::format("no {} follows this root", kind);
  }
  if (target_means(reference, assembler::Meaning::program_address)) {
    return fmt::format(
        "{} is an address in the game's program; the label of a {} goes on its first ED line",
        target, kind);
  }
  if (reference.item && reference.target <= LowByte::max) {
    return fmt::format(
        "the flag has bit 15, so {} is taken as the address of a {}, not as an element", target,
        kind);
  }
  return fmt::format("{} is {} the editor's code, so no {} is there", target,
                     reference.target < code_start ? "before the start of" : "past the end of",
                     kind);
}

void report_wrong_kind(const Subject& subject, const Reference& reference, Span statement,
                       Findings& report) {
  const Step* step = subject.outline().step_over(reference.target);
  TableKind found =
      reference.kind == TableKind::editor ? TableKind::reveal_list : TableKind::editor;
  const bool known = step != nullptr && step->is_entry;
  if (known) found = subject.outline().entries_at(*step).front().kind;

  std::string_view advice;
  if (reference.item && found == TableKind::editor) advice = "; clear bit 14 of the flag to run it";
  if (reference.item && found == TableKind::reveal_list)
    advice = "; set bit 14 of the flag, as in $C000, to show it";
  report(wrong_table_kind, at_target(reference), "this is used as a {}, but {} a {}{}",
         name_of(reference.kind), known ? "it is" : "it looks like", name_of(found), advice)
      .note({statement, reference.target}, "the table starts here");
}

void check_reference(const Subject& subject, const Reference& reference, Findings& report) {
  if (reference.verdict == Reference::Verdict::followed || !reference.valid()) return;
  const assembler::Statement* statement = subject.outline().statement_over(reference.target);
  const Span holder = statement != nullptr ? statement->span : Span{};
  if (reference.verdict == Reference::Verdict::wrong_kind) {
    report_wrong_kind(subject, reference, holder, report);
  } else if (reference.verdict == Reference::Verdict::mid_instruction) {
    report(target_mid_instruction, at_target(reference), "the {} would start {} into {}",
           name_of(reference.kind), counted(reference.target - reference.holder, "cell"),
           holder ? "a statement" : "an instruction")
        .note({holder, reference.holder}, "it points into this");
  } else {
    Finding& finding = report(bad_address, at_target(reference), "{}", why_bad_address(reference));
    if (target_means(reference, assembler::Meaning::program_address))
      finding.repair = moving_label(subject, finding.place.span.text());
  }
}

/// Whether `cell` is the first surplus operand of a statement that is too long. A terminator in
/// that place is not missing, and the surplus has a finding of its own.
bool has_surplus(const Step& step, Cell cell) {
  const std::size_t length = step.type->length(step.head());
  return step.fault == Fault::wrong_length && length < step.cells.size() &&
         step.cells[length] == cell;
}

/// Whether adding a terminator after the last step is surely the table's whole repair.
bool lacks_only_terminator(const Table& table, const Step* next) {
  if (table.steps.back().statement == nullptr || !std::ranges::all_of(table.steps, &Step::valid)) {
    return false;
  }
  if (table.kind == TableKind::menu && table.steps.front().op() != Op::menu_heading) return false;
  return table.ending == Table::Ending::missing || next->op() == Op::menu_heading ||
         next->op() == Op::heading || next->op() == Op::default_value;
}

void check_ending(const Subject& subject, const Table& table, Address last_numeric,
                  Findings& report) {
  if (table.ending == Table::Ending::terminator) return;
  const Step& last = table.steps.back();
  const InstructionType& end = type_of(table.kind == TableKind::menu ? Op::menu_end : Op::end);
  if (has_surplus(last, end.opcode)) return;
  const Step* next = subject.outline().step_over(last.next());
  const Rule& rule = table.ending == Table::Ending::missing ? missing_end : fall_through;
  Finding& finding = report(rule, at(last), "{} has no {} to end it",
                            subject.table_name(last.address), end.spelling);
  if (next != nullptr) finding.message += ", and runs on into " + subject.table_name(next->address);
  finding.note(next, "that starts here");
  if (last_numeric < last.next() && lacks_only_terminator(table, next)) {
    finding.repair = adding_line(*last.statement, end.spelling);
  }
}

void check_endings(const Subject& subject, const Outline& outline, Findings& report) {
  // The highest target that is a plain number. A cell inserted before it breaks the reference.
  Address last_numeric = 0;
  for (const Reference& reference : outline.references()) {
    if (target_means(reference, assembler::Meaning::number)) last_numeric = reference.target;
  }
  for (const Table& table : outline.tables()) check_ending(subject, table, last_numeric, report);
}

}  // namespace

extern const RuleSet reference_rules{
    "References and ends",
    {check_reference, check_endings},
    {&bad_address, &target_mid_instruction, &wrong_table_kind, &missing_end, &fall_through}};

}  // namespace edkit::lint
