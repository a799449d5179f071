#include <string>

#include "edkit/base/bytes.hpp"
#include "edkit/base/limits.hpp"
#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/assembler/state.hpp"
#include "edkit/superzz/assembler/statement.hpp"
#include "edkit/superzz/assembler/words.hpp"

namespace edkit::assembler {
namespace {

bool is_numbered_label(std::string_view name) {
  return name.size() == 2 && is_digit(name[0]) && name[1] == 'H';
}

/// Why the label is invalid; empty if it is valid. `rest` follows the name in the label's field.
std::string_view label_fault(std::string_view name, std::string_view rest) {
  const bool word_goes_on = !rest.empty() && (is_lower(rest[0]) || bytes_of(rest)[0] >= 0x80);
  if (word_goes_on) return name_fault(rest);
  return is_numbered_label(name) ? std::string_view{} : name_fault(name);
}

std::string suggest_mnemonic(std::string_view typed) {
  Suggestion suggestion{typed};
  // Try names of the same length first: a swapped or wrong letter is the likeliest slip.
  for (const bool same_length : {true, false}) {
    for (const std::string_view name : all_mnemonics()) {
      if ((name.size() == typed.size()) == same_length) suggestion.consider(name);
    }
  }
  return suggestion.hint();
}

/// Stands in for an unreadable editor line. No instruction or terminator has this code.
constexpr world::Cell placeholder_cell = 0x00FF;

/// Takes one line apart: `[label] MNEMONIC operands`.
class Line {
 public:
  explicit Line(State& state) : state_(&state), in_(&state.in) {}

  bool assemble() {
    const std::size_t errors = state_->errors_without_repair();
    state_->record = nullptr;
    try {
      if (in_field(in_->peek())) read_label();
      if (in_->at_code_end()) {
        accept_lone_label();
      } else {
        assemble_statement();
      }
      if (state_->record != nullptr)
        state_->record->broken |= state_->errors_without_repair() > errors;
      return true;
    } catch (const SyntaxError& error) {
      state_->error(error.diagnostic().location, error.diagnostic().id, "{}", error.what());
      // The label of an editor line is its address, whatever the operands are.
      if (label_ != nullptr && !is_editor_line(operation_)) label_->known = false;
      if (state_->options.lenient && may_be_editor_line()) add_placeholder();
      return false;
    }
  }

 private:
  bool may_be_editor_line() const {
    if (operation_ != Operation::none) return is_editor_line(operation_);
    const Operation meant = find_mnemonic(to_upper(mnemonic_.text())).operation;
    return meant == Operation::none || is_editor_line(meant);
  }

  /// Leaves a broken statement in place of an editor line that could not be read.
  void add_placeholder() {
    Segment& editor = state_->editor;
    editor.move_to(first_editor_cell_);
    if (operation_ == Operation::none) start_record(Operation::ed, editor);
    const bool is_root = operation_ == Operation::ed0 || operation_ == Operation::ed1;
    if (!is_root) editor.emit(placeholder_cell);
    state_->editor_overflowed |= editor.position() > world::memory_cells;
    Statement* const record = state_->record;
    if (record == nullptr) return;

    in_->seek(mnemonic_.end);
    const bool has_comma = in_->take_while(~ends_code).find(',') != std::string_view::npos;
    finish_record(*record, editor);
    record->broken = true;
    record->operands.resize(1, {mnemonic_});
    Operand& first = record->operands.front();
    first.cell = 0;
    // A root whose number or value is in doubt gets the number -1, and so refers to no table.
    in_->seek(first.span.end);
    const bool ends_cleanly = !in_field(in_->peek());
    in_->seek(record->span.end);
    if (is_root && (has_comma || (operation_ == Operation::ed1 && !ends_cleanly))) first.value = -1;
  }

  void read_label() {
    const std::uint32_t start = in_->offset();
    std::string_view name = in_->take_while(in_name);
    if (is_numbered_label(name.substr(0, 2))) {
      name = name.substr(0, 2);
      in_->seek(start + 2);
    }
    label_span_ = in_->since(start);
    const std::string_view rest = in_->take_while(in_field);
    label_ = &rejected_label_;
    if (const std::string_view fault = label_fault(name, rest); !fault.empty()) {
      const Span field = in_->since(start);
      state_->error(field, "bad-label", "'{:.40}' cannot be a label: {}", field.text(), fault);
      return;
    }
    if (!rest.empty() && rest != ":") {
      state_->warning(in_->since(label_span_.end), "label-suffix",
                      "the label is '{}'; what follows it here is ignored", name);
    }
    define_label(name);
  }

  void define_label(std::string_view name) {
    Symbols& symbols = state_->symbols;
    Symbol& symbol =
        is_numbered_label(name)
            ? symbols.define_numbered(static_cast<unsigned>(name[0] - '0'), state_->line)
            : symbols.define(name, state_->line);
    if (symbol.line != state_->line) {
      report_duplicate(symbol);
      return;
    }
    label_ = &symbol;
    set_label(state_->program, Meaning::program_address);
  }

  void set_label(const Segment& segment, Meaning meaning) {
    label_->value = segment.address();
    label_->meaning = meaning;
  }

  void report_duplicate(const Symbol& first) {
    if (!state_->will_report()) return;
    const bool is_element = first.line == 0;
    Diagnostic& error =
        state_->findings.error(label_span_, "duplicate-label", "'{}' is already {}", first.name,
                               is_element ? "the name of an element" : "defined");
    if (!is_element) error.note(label_span_.source->span_of(first.name), "first defined here");
  }

  void accept_lone_label() {
    if (label_ == nullptr) return;
    if (is_numbered_label(label_span_.text())) {
      state_->error(label_span_, "bad-label", "{} needs a statement on its own line",
                    label_span_.text());
    }
    start_record(Operation::none, state_->program);
    if (state_->record != nullptr) state_->record->label_value = label_->value;
  }

  void assemble_statement() {
    const std::uint32_t start = in_->offset();
    const Mnemonic mnemonic = find_mnemonic(in_->take_while(in_field));
    mnemonic_ = in_->since(start);
    operation_ = mnemonic.operation;
    if (operation_ == Operation::none) reject_mnemonic();
    if (mnemonic.opcode == unknown_opcode && state_->options.needs_program) {
      throw SyntaxError(
          mnemonic_, "unsupported-mnemonic",
          "{} is a mnemonic of newer versions of Super ZZ Zero; edkit does not know its "
          "encoding, and cannot assemble it",
          mnemonic_.text());
    }
    state_->has_game_code |= is_game_code(operation_);
    const bool for_editor = is_editor_line(operation_);
    if (for_editor && !state_->options.editor) return;

    Segment& segment = for_editor ? state_->editor : state_->program;
    const std::uint32_t first_cell = segment.position();
    start_record(operation_, segment);
    if (operation_ == Operation::instruction) {
      assemble_instruction(*state_, mnemonic.opcode, mnemonic_);
    } else if (for_editor) {
      if (label_ != nullptr) set_label(segment, Meaning::editor_address);
      assemble_editor_line(*state_, operation_);
    } else {
      assemble_pseudo(*state_, operation_, mnemonic_, label_);
    }
    if (state_->record != nullptr) finish_record(*state_->record, segment);
    state_->needs_second_pass |= segment.take_overwrote();

    if (first_cell <= world::memory_cells && segment.position() > world::memory_cells) {
      state_->editor_overflowed |= for_editor;
      state_->error(in_->since(start), "memory-full",
                    "this line runs past $FFFF, the end of {} memory",
                    for_editor ? "the editor's" : "the game's");
    }
    if (!ends_code(in_->peek()) && !Scanner{*in_}.at_code_end()) {
      in_->fail_expecting("the end of the line or a ';' comment");
    }
  }

  [[noreturn]] void reject_mnemonic() const {
    const std::string_view typed = mnemonic_.text();
    std::string hint;
    if (find_mnemonic(label_span_.text()).operation != Operation::none) {
      hint = fmt::format("; '{}' in column 1 is a label, so indent it", label_span_.text());
    } else if (state_->second_pass && typed.size() <= longest_text) {
      hint = suggest_mnemonic(typed);
      if (std::string upper = to_upper(typed); find_mnemonic(upper).operation != Operation::none) {
        state_->next_repair = {{mnemonic_, std::move(upper)}};
      }
    }
    throw SyntaxError(mnemonic_, "unknown-mnemonic", "unknown mnemonic '{:.40}'{}", typed, hint);
  }

  void start_record(Operation operation, const Segment& segment) {
    const Record wanted = state_->options.record;
    if (wanted == Record::nothing) return;
    if (wanted == Record::editor_lines && !is_editor_line(operation)) return;
    state_->needs_second_pass = true;
    if (!state_->second_pass) return;
    check_limit(state_->statements.size() + 1, limits::recorded_statements, mnemonic_,
                "the source has more than the limit of {} statements");
    state_->record = &state_->statements.emplace_back(
        Statement{operation, state_->line, label_span_, mnemonic_, mnemonic_, segment.position()});
  }

  void finish_record(Statement& record, const Segment& segment) const {
    record.span.end = in_->offset();
    if (label_ != nullptr) record.label_value = label_->value;
    if (record.operation == Operation::at || segment.position() > world::memory_cells) return;
    const auto cells = segment.image().cells.begin();
    record.cells.assign(cells + record.address, cells + segment.position());
  }

  State* state_;
  Scanner* in_;
  std::uint32_t first_editor_cell_ = state_->editor.position();
  Span mnemonic_;
  Operation operation_ = Operation::none;
  Span label_span_;
  Symbol* label_ = nullptr;
  /// Stands in for a label with an error, so that the rest of its line is still checked.
  Symbol rejected_label_;
};

}  // namespace

bool assemble_line(State& state) {
  return Line{state}.assemble();
}

}  // namespace edkit::assembler
