#include "edkit/superzz/server/names.hpp"

#include <algorithm>
#include <iterator>

#include "edkit/superzz/assembler/scanner.hpp"

namespace edkit::server {
namespace {

const assembler::Occurrences& occurrences_of(const Analysis& analysis, Span name) {
  return analysis.subject().names().at(assembler::index_key(name.text()));
}

bool is_numbered(Span name) {
  return assembler::is_digit(name.text().front());
}

}  // namespace

Span name_at(const Analysis& analysis, std::uint32_t offset) {
  for (const auto& [role, span] : assembler::words_of(analysis.line_at(offset))) {
    const bool is_name =
        role == assembler::Word::Role::label || role == assembler::Word::Role::name;
    // A single letter is a register.
    if (is_name && span.text().size() > 1 && touches(span, offset)) return span;
  }
  return {};
}

Span definition_of(const Analysis& analysis, Span name) {
  const std::vector<Span>& labels = occurrences_of(analysis, name).definitions;
  if (!is_numbered(name)) return labels.empty() ? Span{} : labels.front();

  const Span line = analysis.line_at(name.begin);
  if (name.begin == line.begin) return name;
  if (name.text().ends_with('F')) {
    const auto later = std::ranges::upper_bound(labels, line.begin, {}, &Span::begin);
    return later != labels.end() ? *later : Span{};
  }
  const auto from_here = std::ranges::lower_bound(labels, line.begin, {}, &Span::begin);
  return from_here != labels.begin() ? *std::prev(from_here) : Span{};
}

std::vector<Span> references_to(const Analysis& analysis, Span name, bool with_definition) {
  const assembler::Occurrences& occurrences = occurrences_of(analysis, name);
  std::vector<Span> found = occurrences.uses;
  if (with_definition) std::ranges::copy(occurrences.definitions, std::back_inserter(found));
  const Span definition = definition_of(analysis, name);
  std::erase_if(found, [&](Span each) { return definition_of(analysis, each) != definition; });
  std::ranges::sort(found, {}, &Span::begin);
  return found;
}

const assembler::Name* find_name(const Analysis& analysis, std::string_view text) {
  const std::vector<assembler::Name>& names = analysis.document().names;
  const auto found = std::ranges::find(names, text, &assembler::Name::text);
  return found != names.end() ? &*found : nullptr;
}

std::string why_not_renamable(const Analysis& analysis, Span name) {
  if (!name) return "there is no name here";
  if (is_numbered(name)) return "a numbered label has no name to change";
  const assembler::Name* known = find_name(analysis, name.text());
  if (known != nullptr && known->line == 0) {
    return fmt::format("{} is an element, and gets its name from the world", name.text());
  }
  return definition_of(analysis, name) ? "" : fmt::format("{:.80} is not defined", name.text());
}

std::string why_unavailable(const Analysis& analysis, std::string_view text) {
  if (const std::string_view fault = assembler::name_fault(text); !fault.empty()) {
    return std::string{fault};
  }
  const bool taken =
      analysis.subject().names().contains(text) || find_name(analysis, text) != nullptr;
  return taken ? fmt::format("the name {} is taken", text) : "";
}

}  // namespace edkit::server
