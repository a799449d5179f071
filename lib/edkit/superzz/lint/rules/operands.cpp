#include "edkit/superzz/lint/rules/support.hpp"

namespace edkit::lint {
namespace {

using assembler::Operation;

constexpr Rule operand_count{
    "operand-count",
    Severity::error,
    "a statement has too few or too many operands",
    "The editor sees cells and no lines, so it loses step and misreads all that follows. A "
    "statement may hold several whole instructions, but none after a terminator.",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'N',"~Speed: ",$0030,0 / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'N',"~Speed: ",$0030,0,15 / ED 0)",
    needs_source,
};

constexpr Rule operand_type{
    "operand-type",
    Severity::error,
    "a number stands for a text, or a text for a number",
    "A text is a string literal, or 0 for none. A name defined with IS holds a number in the "
    "game's string table, not in the editor's. The editor shows the wrong text or none, and for a "
    "stat's name or a board info label it can exit.",
    R"(TITLE: IS "Bat" / ED0 BAT / ED 'H',TITLE / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED 0)",
};

constexpr Rule operand_out_of_range{
    "operand-out-of-range",
    Severity::error,
    "an operand does not fit its field",
    "Only the low bits are used. A cell holds -32768 to 65535, and the number of ED4 0 to 65535. "
    "The keys and values of ED3, a speed, the operands of 'V', the stat of 'S' and the kind of 'P' "
    "are 0 to 255; the last two may also be $FFFF for that of the saved tile.",
    R"(ED0 BAT / ED3 1,10,2,300 / ED '=',"aP" / ED 0)",
    R"(ED0 BAT / ED3 1,10,2,255 / ED '=',"aP" / ED 0)",
};

constexpr Rule unknown_instruction{
    "unknown-instruction",
    Severity::error,
    "a parameter editor has an instruction that does not exist",
    "The editor prints \"Improper instruction\" and exits without saving.",
    R"(ED0 BAT / ED 'T' / ED 0)",
    R"(ED0 BAT / ED 'E' / ED 0)",
};

constexpr Rule ed2_mismatch{
    "ed2-mismatch",
    Severity::error,
    "ED stands where ED2 belongs, or the other way round",
    "ED2 is for the items of a form, 'B', 'C', 'L', 'N' and 'O', and for nothing else. Menus and "
    "revealing lists use only ED. With the wrong mnemonic the editor exits, or misreads the cells.",
    R"(ED0 BAT / ED 'H',"Bat" / ED 'B',"~Asleep",$0000 / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'B',"~Asleep",$0000 / ED 0)",
    needs_source,
    "changes the mnemonic, when the operands fit the other one",
};

void report_count(const Step& step, Findings& report) {
  const InstructionType& type = *step.type;
  const std::size_t wanted = type.length(step.head());
  if (step.cells.size() < wanted && step.op() != Op::look_up) {
    const Operand missing = type.operands()[step.cells.size() - 1];
    report(operand_count, at(step), "the {} is {} short, with no {}; it is written {}",
           type.purpose, counted(wanted - step.cells.size(), "operand"), name_of(missing),
           pattern_of(type));
  } else if (step.cells.size() < wanted) {
    report(operand_count, at(step), "the look-up announces {}, but has {}",
           counted(wanted - 1, "pair"), step.cells.size() - 1);
  } else {
    Place surplus = at(step);
    if (const auto* first = step.written_cell(wanted)) surplus.span.begin = first->span.begin;
    report(operand_count, surplus, "the {} has {} too many; it is written {}", type.purpose,
           counted(step.cells.size() - wanted, "operand"), pattern_of(type));
  }
}

std::string why_wrong_type(const BadOperand& bad, const Tables& tables) {
  const std::string_view name = bad.expected.name;
  if (!bad.expected.text) return fmt::format("the {} must be a number, not a string", name);
  if (!bad.operand.span) {
    return fmt::format("the {} is string {}, but the last string is {}", name, bad.operand.value,
                       tables.strings().size() - 1);
  }
  if (bad.operand.meaning == assembler::Meaning::program_string) {
    return fmt::format(
        "{:.80} is one of the game's strings, which the editor does not see; write the text here",
        bad.operand.span.text());
  }
  return fmt::format("the {} must be a string in double quotes, or 0 for none", name);
}

template <class StepOrRoot>
void report_bad_operand(const StepOrRoot& faulty, const Tables& tables, Findings& report) {
  const BadOperand bad = *find_bad_operand(faulty, tables);
  Place place = at(faulty);
  place.span = bad.operand.span;
  const Expectation& expected = bad.expected;
  if (bad.fault == Fault::wrong_type) {
    report(operand_type, place, "{}", why_wrong_type(bad, tables));
  } else {
    report(operand_out_of_range, place, "the {} is {}, but must be {} to {}{}", expected.name,
           bad.operand.value, expected.min, expected.max,
           expected.or_from_saved_tile ? ", or $FFFF for that of the saved tile" : "");
  }
}

/// Whether the statement would be one instruction of this type, with its text in double quotes.
bool fits_as(const Step& step, const InstructionType& type) {
  const auto operands = step.written();
  return type.operand_count > 0 && type.operands().front() == Operand::text &&
         operands.size() == 1 + type.operand_count && operands[1].span.text().starts_with('"') &&
         operands[1].span.text().ends_with('"');
}

void report_plain_item(const Step& step, Findings& report) {
  const Span mnemonic = step.statement->mnemonic;
  Finding& finding =
      report(ed2_mismatch, {mnemonic, step.address}, "the {} needs ED2; it is written {}",
             step.type->purpose, pattern_of(*step.type));
  if (!fits_as(step, *step.type) || step.head() > LowByte::max) return;
  finding.repair = {{mnemonic, "ED2"}};
  // The game's own assembler allows no blank before the string of ED2.
  const Span text = step.written()[1].span;
  const auto comma = static_cast<std::uint32_t>(text.source->text().rfind(',', text.begin));
  if (comma + 1 < text.begin) {
    finding.repair.emplace_back(text.source->span(comma + 1, text.begin), "");
  }
}

void report_mnemonic(const Step& step, TableKind kind, Findings& report) {
  const Span mnemonic = step.statement->mnemonic;
  const auto first = static_cast<Cell>(step.written().front().value);
  const Place place{mnemonic, step.address};
  Finding& finding =
      kind == TableKind::editor
          ? report(ed2_mismatch, place,
                   "ED2 is only for the items 'B', 'C', 'L', 'N' and 'O', not for {}",
                   spell_character(first))
          : report(ed2_mismatch, place, "{} belongs in a parameter editor; a {} is written with ED",
                   mnemonic.text(), name_of(kind));
  // ED2 drops a tilde and ED shows it, so a text with a tilde has no single right repair.
  const InstructionType& meant = kind == TableKind::editor ? editor_type_of(first) : *step.type;
  if (fits_as(step, meant) && step.written()[1].span.text().find('~') == std::string_view::npos) {
    finding.repair = {{mnemonic, "ED"}};
  }
}

void report_unknown(const Step& step, Findings& report) {
  const Cell upper = in_upper_case(step.head());
  std::string hint;
  if (upper != step.head()) {
    for (const Cell opcode : {*head::IsItem::with(upper, 1), upper}) {
      const InstructionType& type = editor_type_of(opcode);
      if (type.op != Op::unknown) hint = fmt::format("; did you mean {}?", type.spelling);
    }
  }
  report(unknown_instruction, at_head(step), "a parameter editor has no instruction {}{}",
         spell_character(step.head()), hint);
}

/// A misplaced immediate command has a rule among those of the menus.
void check_steps(const Subject& subject, const Table& table, Findings& report) {
  for (const Step& step : table.steps) {
    if (step.fault == Fault::none && step.op() == Op::unknown) {
      report_unknown(step, report);
    } else if (step.fault == Fault::wrong_mnemonic && step.mnemonic() == Operation::ed) {
      report_plain_item(step, report);
    } else if (step.fault == Fault::wrong_mnemonic) {
      report_mnemonic(step, table.kind, report);
    } else if (step.fault == Fault::wrong_length) {
      report_count(step, report);
    } else if (step.fault == Fault::wrong_type || step.fault == Fault::out_of_range) {
      report_bad_operand(step, subject.tables(), report);
    }
  }
}

void check_root_operands(const Subject& subject, const Root& root, Findings& report) {
  if (root.fault == Fault::none || root.fault == Fault::broken) return;
  report_bad_operand(root, subject.tables(), report);
}

}  // namespace

extern const RuleSet operand_rules{
    "Operands",
    {check_root_operands, check_steps},
    {&operand_count, &operand_type, &operand_out_of_range, &unknown_instruction, &ed2_mismatch}};

}  // namespace edkit::lint
