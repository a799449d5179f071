#include <bitset>

#include "edkit/superzz/lint/rules/support.hpp"

namespace edkit::lint {
namespace {

using namespace tables;

constexpr Rule default_out_of_range{
    "default-out-of-range",
    Severity::warning,
    "an element's default is a value that its form does not offer",
    "A form does not check values as it opens or closes, so the tile keeps a number outside its "
    "range, or shows a group with no option selected. The default is the low byte of the ED 1 that "
    "the root points at. Without one, a menu item places the element with 0.",
    R"(ED0 BAT / ED 1,$000C / ED 'H',"Bat" / ED2 'N',"~Range: ",$0030,0,9 / ED 0)",
    R"(ED0 BAT / ED 1,$0009 / ED 'H',"Bat" / ED2 'N',"~Range: ",$0030,0,9 / ED 0)",
};

using ByteSet = std::bitset<LowByte::max + 1>;

/// A parameter with which a form can open, and where it comes from.
struct Default {
  unsigned parameter;
  const Root* root;
  /// Its `ED 1`, or null.
  const Step* step;
};

ByteSet elements_placed_by_menus(const Subject& subject) {
  ByteSet placed;
  for (const Step& step : subject.outline().steps()) {
    const auto flag = flag_for(step, Action::place_element);
    if (flag && !normal_flag::TextEntry::in(*flag)) {
      placed.set(item_kind::Element::get(step[Operand::item_kind]));
    }
  }
  return placed;
}

bool may_change_parameter(const Subject& subject, const Step& step) {
  if (step.op() == Op::ask_character) return true;
  if (step.op() != Op::calculate && step.op() != Op::transfer) return false;
  if (!step.sound()) return true;
  if (step.op() == Op::calculate) return subject.text(step).find('P') != std::string_view::npos;
  return head::WritesTarget::in(step.head()) && step.field().target() == Target::parameter;
}

/// The parameter with which a new tile's editor starts at this step, if that is known.
std::optional<Default> default_at(const Step& step, const Reference& entry, const ByteSet& placed) {
  if (!entry.is_root(RootKind::element)) return std::nullopt;
  if (is_sound(step, Op::default_value)) {
    return Default{default_value::Parameter::get(step[Operand::default_value]), entry.root, &step};
  }
  const bool is_placed = placed[static_cast<std::size_t>(entry.root->number)];
  if (step.op() == Op::default_value || !is_placed) return std::nullopt;
  return Default{0, entry.root, nullptr};
}

/// The different defaults that reach a table's first form unchanged.
std::vector<Default> defaults_of(const Subject& subject, const Form& form, const ByteSet& placed) {
  std::vector<Default> defaults;
  ByteSet seen;
  for (const Step& step : form.table->steps) {
    for (const Reference& entry : subject.outline().entries_at(step)) {
      const std::optional<Default> found = default_at(step, entry, placed);
      if (!found || seen[found->parameter]) continue;
      seen.set(found->parameter);
      defaults.push_back(*found);
    }
    if (&step == form.lines.front().step) break;
    if (may_change_parameter(subject, step)) {
      defaults.clear();
      seen.reset();
    }
  }
  return defaults;
}

/// The values of its field that a number item or a group offers. Empty where that is in doubt, or
/// is another rule's concern.
std::optional<ByteSet> values_offered(std::span<const FormLine> from_line, Which field) {
  const Step& step = *from_line.front().step;
  ByteSet offered;
  if (step.op() == Op::number_item && step[Operand::max] <= field.max()) {
    for (unsigned value = step[Operand::min]; value <= step[Operand::max]; ++value) {
      offered.set(value);
    }
  }
  bool has_option = false;
  for (const FormLine& line : from_line) {
    if (line.group != &step) break;
    if (line.step->op() != Op::option) continue;
    if (!line.step->sound()) return std::nullopt;
    has_option = true;
    if (const Cell value = (*line.step)[Operand::value]; value < offered.size()) offered.set(value);
  }
  return has_option || offered.any() ? std::optional{offered} : std::nullopt;
}

bool is_shown_for(const Condition& condition, unsigned parameter) {
  if (condition.kind != Condition::Kind::tested) return condition.kind == Condition::Kind::always;
  return condition.which.target() == Target::parameter &&
         condition_passes(condition.passing, condition.which.read(parameter));
}

void report_default(const Subject& subject, const Step& step, const Default& start, unsigned value,
                    Findings& report) {
  const std::string problem =
      step.op() == Op::number_item
          ? fmt::format("outside its range of {} to {}", step[Operand::min], step[Operand::max])
          : "which no option has";
  Finding& finding =
      report(default_out_of_range, at(step), "the default of {} sets {} to {}, {}",
             subject.root_name(*start.root), subject.step_name(step), value, problem);
  if (start.step != nullptr) {
    finding.note(at(*start.step, Operand::default_value), "the default is set here");
  } else {
    finding.note(at(*start.root), "with no ED 1 after this root, the parameter starts at 0");
  }
}

void check_form_defaults(const Subject& subject, const Form& form,
                         std::span<const Default> defaults, Findings& report) {
  for (std::span lines = form.lines; !lines.empty(); lines = lines.subspan(1)) {
    const FormLine& line = lines.front();
    const std::optional<Which> field = usable_field_of(*line.step);
    if (!field || field->target() != Target::parameter) continue;
    const std::optional<ByteSet> offered = values_offered(lines, *field);
    if (!offered) continue;
    const auto misfit = std::ranges::find_if(defaults, [&](const Default& each) {
      return is_shown_for(line.condition, each.parameter) &&
             !offered->test(field->read(each.parameter));
    });
    if (misfit != defaults.end()) {
      report_default(subject, *line.step, *misfit, field->read(misfit->parameter), report);
    }
  }
}

void check_defaults(const Subject& subject, Findings& report) {
  const ByteSet placed = elements_placed_by_menus(subject);
  const Table* previous = nullptr;
  for (const Form& form : subject.forms()) {
    if (std::exchange(previous, form.table) == form.table) continue;
    const std::vector<Default> defaults = defaults_of(subject, form, placed);
    if (!defaults.empty()) check_form_defaults(subject, form, defaults, report);
  }
}

constexpr std::array default_rule_list{&default_out_of_range};

}  // namespace

extern const RuleSet default_rules{"Defaults", default_rule_list, check_defaults};

}  // namespace edkit::lint
