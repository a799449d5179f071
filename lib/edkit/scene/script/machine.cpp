#include "edkit/scene/script/machine.hpp"

#include "edkit/base/scoped_value.hpp"
#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// A word may be a whole file of junk.
constexpr std::size_t longest_shown = 64;

const Value* find_constant(const Machine& m, const std::string& name) {
  for (const Scope* scope = m.scope.get(); scope != nullptr; scope = scope->outer.get()) {
    const auto found = scope->constants.find(name);
    if (found != scope->constants.end()) return &found->second;
  }
  return nullptr;
}

void reject(Machine& m, std::string_view word) {
  if (is_decimal_literal(word)) {
    const auto meant = Fixed::parse(word);
    throw WordFault("decimal-point", "is no fraction to Forth{}",
                    meant ? fmt::format("; write '{}'", meant->words()) : "");
  }
  if (word.find("\u00A0") != std::string_view::npos) {
    throw WordFault("unknown-word", "holds a no-break space, which separates nothing");
  }
  Suggestion suggestion{word};
  for (const Word& each : all_words()) {
    if (each.use != Use::only_in_behaviour) suggestion.consider(each.name);
  }
  const std::string fault =
      fmt::format("unknown word '{}'{}", shortened(word, longest_shown), suggestion.hint());
  if (!m.file->is_prefab_script) throw InputError(m.word, "unknown-word", "{}", fault);
  m.diagnostics.warning(m.word, "unknown-word", "the prefab is skipped from the {}", fault);
  m.stacks.clear();
  m.builder.make_nothing_current();
  m.file->in_behaviour = true;
  m.skip_behaviour({";prefab"});
}

void evaluate(Machine& m) {
  const std::string_view word = m.word.text();
  const std::string name = to_lower(word);
  const Word* known = find_word(name);
  if (const Value* constant = find_constant(m, name)) {
    m.stacks.push(*constant);
  } else if (known != nullptr && known->use != Use::only_in_behaviour) {
    known->run(m);
  } else if (const auto* prefab = m.builder.tables().find_prefab(word)) {
    m.stacks.push(prefab->number);
  } else if (const auto slot = m.builder.tables().slots.find(word)) {
    m.stacks.push(*slot);
  } else if (const auto integer = integer_literal(word)) {
    m.stacks.push(*integer);
  } else if (const auto real = float_literal(word)) {
    m.stacks.push_float(*real);
  } else {
    reject(m, word);
  }
}

void pass_over(Machine& m) {
  const Word* known = find_word(to_lower(m.word.text()));
  if (known != nullptr && known->name == "prefab:") {
    m.file->in_behaviour = false;
    known->run(m);
    return;
  }
  if (known == nullptr || known->use != Use::comment) m.count_behaviour();
  if (known != nullptr && runs_in_behaviour(known->use)) known->run(m);
}

/// Does the work for the current word, and reports its fault if that is the first of the line.
void guarded(Machine& m, void (*work)(Machine&)) {
  const Span word = m.word;
  const std::size_t line = m.scanner().line();
  try {
    work(m);
  } catch (const InputError& error) {
    ++m.faults;
    if (std::exchange(m.file->faulty_line, line) == line) return;
    Diagnostic fault = error.diagnostic();
    if (fault.location.file.empty()) {
      fault.location = word;
      fault.message = fmt::format("'{}' {}", shortened(word.text(), longest_shown), fault.message);
    }
    if (fault.id == "limit") throw InputError{std::move(fault)};
    m.diagnostics.add(std::move(fault));
  }
}

void run_word(Machine& m) {
  guarded(m, m.file->in_behaviour ? pass_over : evaluate);
}

void run_and_record(Machine& m) {
  const Span word = m.word;
  const std::string name = to_lower(word.text());
  const Word* known = find_constant(m, name) == nullptr ? find_word(name) : nullptr;
  Step step{.use = known != nullptr ? known->use : Use::value};
  if (step.use == Use::closer) step.record = m.builder.current_defined_at();
  run_word(m);
  step.text = m.scanner().since(word);
  if (is_label(step.text.text()) && m.builder.object() != nullptr) step.use = Use::setter;
  if (step.use == Use::setter) step.record = m.builder.current_defined_at();
  step.leaves_stacks_empty = m.stacks.empty();
  m.file->steps->push_back(step);
}

}  // namespace

void Machine::read(OpenFile script) {
  const ScopedValue current{file, &script};
  scope->ends_in_comment = false;
  // A line with a fault leaves the stacks in no useful state.
  bool stacks_spoiled = false;
  for (Span next = scanner().word(); next && faults <= limits::diagnostics;
       next = scanner().word()) {
    const std::size_t line = scanner().line();
    if (stacks_spoiled && line != script.faulty_line) stacks.clear();
    if (stacks.empty()) first_pushed = next;
    word = next;
    script.steps != nullptr ? run_and_record(*this) : run_word(*this);
    stacks_spoiled = script.faulty_line >= line;
  }
  if (stacks_spoiled) stacks.clear();
  if (script.is_prefab_script) return;
  if (faults > limits::diagnostics && diagnostics.omitted() == 0) {
    diagnostics.error(word, "limit", "reading stops here, past the limit of {} faults",
                      limits::diagnostics);
  }
  if (!stacks.empty()) {
    diagnostics.error(first_pushed, "stack-leftover", "the file leaves {} on the stack{}",
                      stacks.describe_top(),
                      stacks.size() > 1 ? fmt::format(", and {} more", stacks.size() - 1) : "");
  }
  stacks.clear();
  script.faulty_line = 0;
  guarded(*this, [](Machine& m) { m.builder.end_file(m.diagnostics); });
}

void Machine::skip_behaviour(std::initializer_list<std::string_view> end) {
  const Span opener = word;
  const bool was_in_behaviour = std::exchange(file->in_behaviour, true);
  count_behaviour();
  const auto* expected = end.begin();
  while (expected != end.end() && (word = scanner().word())) {
    const std::string name = to_lower(word.text());
    if (name != *expected) expected = end.begin();
    if (name == *expected) ++expected;
    const Word* known = find_word(name);
    if (known == nullptr || known->use != Use::comment) count_behaviour();
    if (known != nullptr && runs_in_behaviour(known->use) && known->use != Use::opens_behaviour) {
      known->run(*this);
    }
  }
  word = opener;
  file->in_behaviour = was_in_behaviour;
  if (expected != end.end()) fail_unclosed(join(end, " "));
}

void Machine::count_behaviour() const {
  if (std::exchange(file->counted_line, scanner().line()) == scanner().line()) return;
  ++scope->extras.behaviour_lines[file->source.name()];
}

void Machine::fail_unclosed(std::string_view missing) const {
  // Faults in behaviour code are not reported.
  if (!file->in_behaviour) throw WordFault("unclosed", "has no '{}' to end it", missing);
}

Span Machine::argument(std::string_view what) const {
  if (const Span found = scanner().word_on_line()) return within_name_limit(found);
  throw WordFault("missing-argument", "needs {} after it on the line", what);
}

std::int32_t Machine::integer_argument(std::string_view what) const {
  const Span found = argument(what);
  if (const auto value = integer_literal(found.text())) return *value;
  throw InputError(found, "bad-argument", "'{}' needs {} here, as an integer, not '{}'",
                   word.text(), what, shortened(found.text(), longest_shown));
}

Fixed Machine::decimal_argument(std::string_view what) const {
  const Span found = argument(what);
  std::string_view text = found.text();
  if (text.starts_with('+')) text.remove_prefix(1);
  const bool has_base = text.find_first_of("$#%") != std::string_view::npos;
  const auto whole = integer_literal(text);
  std::optional<Fixed> value;
  if (whole && has_base) {
    value = Fixed::nearest(*whole);
  } else if (whole || is_decimal_literal(text)) {
    value = Fixed::parse(text);
  }
  if (value) return *value;
  throw InputError(found, "bad-argument",
                   "'{}' needs {} here, as a number from -32768 to below 32768, not '{}'",
                   word.text(), what, shortened(found.text(), longest_shown));
}

}  // namespace edkit::scene
