#include "edkit/superzz/lint/rules/support.hpp"

namespace edkit::lint {
namespace {

constexpr Rule field_overlap{
    "field-overlap",
    Severity::warning,
    "two items of a form share a bit",
    "Changing one changes the other, and a mask undoes every edit. Items may share bits when their "
    "conditions test the same field and never both pass, or when they are of different types and "
    "show exactly the same field.",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'N',"~Range: ",$0030,0,15 / ED2 'B',"~Asleep",$0003 / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'N',"~Range: ",$0030,0,15 / ED2 'B',"~Asleep",$0004 / ED 0)",
};

constexpr Rule option_duplicate_value{
    "option-duplicate-value",
    Severity::warning,
    "two options of a group have one value",
    "Choosing either selects both.",
    R"(ED0 BAT / ED 'H',"Bat" / ED 'O',$0010 / ED2 'O',"~Asleep",0 / ED2 'O',"~Hunting",0 / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED 'O',$0010 / ED2 'O',"~Asleep",0 / ED2 'O',"~Hunting",1 / ED 0)",
};

constexpr Rule hotkey_duplicate{
    "hotkey-duplicate",
    Severity::warning,
    "two items of a form have one Alt key",
    "Every item with the key acts on it, in either case: two check boxes both toggle, and of two "
    "options the later wins.",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'B',"~Swift",$0000 / ED2 'B',"A~sleep",$0001 / ED 0)",
    R"(ED0 BAT / ED 'H',"Bat" / ED2 'B',"~Swift",$0000 / ED2 'B',"~Asleep",$0001 / ED 0)",
};

/// The lines of a form that use one key, value or field. To keep the check linear, a line is stored
/// only if it can be shown while all stored lines are hidden. That allows at most 17 lines.
class UsersOfResource {
 public:
  /// An earlier line that can be shown together with `line`, or null.
  const FormLine* conflict_with(const FormLine& line) const {
    const auto& [kind, which, passing] = line.condition;
    if (kind == Condition::Kind::unknown) return nullptr;
    for (const FormLine* earlier : lines_) {
      const Condition& other = earlier->condition;
      const bool one_test =
          kind == Condition::Kind::tested && other.kind == kind && other.which == which;
      if (!one_test || (other.passing & passing) != 0) return earlier;
    }
    return nullptr;
  }

  void add(const FormLine& line) {
    const Condition& condition = line.condition;
    if (conflicts_with_all_ || condition.kind == Condition::Kind::unknown) return;
    conflicts_with_all_ = condition.kind == Condition::Kind::always ||
                          (!lines_.empty() && lines_.front()->condition.which != condition.which);
    if (conflicts_with_all_ || lines_.empty() || (condition.passing & ~passing_) != 0) {
      lines_.push_back(&line);
    }
    passing_ |= condition.passing;
  }

  /// Adds the line, and returns the earlier line that conflicts with it, or null.
  const FormLine* add_and_check(const FormLine& line) {
    const FormLine* conflict = conflict_with(line);
    add(line);
    return conflict;
  }

 private:
  std::vector<const FormLine*> lines_;
  Cell passing_ = 0;
  bool conflicts_with_all_ = false;
};

/// Some bits of a target, as one type of instruction uses them.
struct FieldUse {
  unsigned target;
  std::uint32_t bits;
  Op op;

  auto operator<=>(const FieldUse&) const = default;

  bool clashes_with(const FieldUse& other) const {
    if ((bits & other.bits) == 0) return false;
    if (op == Op::mask || other.op == Op::mask) return op != other.op;
    return op == other.op || bits != other.bits;
  }
};

void report_overlap(const Subject& subject, const Step& step, const Step& earlier,
                    Findings& report) {
  const Which field = step.field();
  const Which other = earlier.field();
  const bool two_groups = step.op() == Op::option_group && earlier.op() == Op::option_group;
  const std::string other_name = two_groups ? "an earlier one" : subject.step_name(earlier);
  report(field_overlap, at(step, Operand::which), "{} shares {} of {} with {}",
         subject.step_name(step), describe_bits(field.bits() & other.bits()), field.target_name(),
         other_name)
      .note(at(earlier, Operand::which), fmt::format("this uses {}", describe_bits(other.bits())));
}

void check_overlaps(const Subject& subject, const Form& form, Findings& report) {
  std::map<FieldUse, UsersOfResource> users;
  for (const FormLine& line : form.lines) {
    const std::optional<Which> field = usable_field_of(*line.step);
    if (!field || line.step->op() == Op::condition) continue;
    const FieldUse use{field->target_id(), field->bits(), line.step->op()};
    for (auto other = users.lower_bound({use.target});
         other != users.end() && other->first.target == use.target; ++other) {
      const FormLine* conflict =
          use.clashes_with(other->first) ? other->second.conflict_with(line) : nullptr;
      if (conflict == nullptr) continue;
      report_overlap(subject, *line.step, *conflict->step, report);
      break;
    }
    users[use].add(line);
  }
}

void check_option_values(const Subject& subject, const Form& form, Findings& report) {
  std::map<Cell, UsersOfResource> users;
  for (const FormLine& line : form.lines) {
    const Step& step = *line.step;
    if (step.op() == Op::option_group) users.clear();
    if (!is_valid(step, Op::option) || line.group == nullptr) continue;
    if (const FormLine* conflict = users[step[Operand::value]].add_and_check(line)) {
      report(option_duplicate_value, at(step, Operand::value), "{} has the value {}, like {}",
             subject.step_name(step), step[Operand::value], subject.step_name(*conflict->step))
          .note(at(*conflict->step, Operand::value), "first used here");
    }
  }
}

void check_hotkeys(const Subject& subject, const Form& form, Findings& report) {
  std::map<char, UsersOfResource> users;
  for (const FormLine& line : form.lines) {
    const Step& step = *line.step;
    if (!step.valid() || !step.type->is_form_item()) continue;
    const char key = to_upper(static_cast<char>(head::AltKey::get(step.head())));
    if (key == 0 || key == ' ' || !tilde_mistake(step, subject.text(step)).empty()) continue;
    if (const FormLine* conflict = users[key].add_and_check(line)) {
      report(hotkey_duplicate, at(step, Operand::text), "Alt+{} is the key of both {} and {}",
             printable({&key, 1}), subject.step_name(*conflict->step), subject.step_name(step))
          .note(at(*conflict->step, Operand::text), "first used here");
    }
  }
}

}  // namespace

extern const RuleSet conflict_rules{"Conflicts in a form",
                                    {check_overlaps, check_option_values, check_hotkeys},
                                    {&field_overlap, &option_duplicate_value, &hotkey_duplicate}};

}  // namespace edkit::lint
