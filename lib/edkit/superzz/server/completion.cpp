#include "edkit/superzz/server/completion.hpp"

#include "edkit/superzz/assembler/mnemonics.hpp"
#include "edkit/superzz/assembler/scanner.hpp"
#include "edkit/superzz/server/hover.hpp"

namespace edkit::server {
namespace {

using Role = assembler::Word::Role;

std::string_view operands_of(assembler::Operation operation) {
  using enum assembler::Operation;
  switch (operation) {
    case ed: return "cell,...";
    case ed0: return "element[,value]";
    case ed1: return "number[,value]";
    case ed2: return R"(letter,"text",...)";
    case ed3: return "key,value,...";
    case ed4: return "register,number";
    case ed5: return "register,how,which";
    default: return {};
  }
}

std::vector<Completion> mnemonic_completions() {
  std::vector<Completion> items;
  for (const std::string_view name : assembler::all_mnemonics()) {
    items.push_back({Completion::Kind::mnemonic, std::string{name},
                     std::string{operands_of(assembler::find_mnemonic(name).operation)}});
  }
  return items;
}

std::vector<Completion> name_completions(const Analysis& analysis) {
  std::vector<Completion> items;
  for (const auto& [text, value, line] : analysis.document().names) {
    items.push_back(
        {line == 0 ? Completion::Kind::element : Completion::Kind::name, text, spell_value(value)});
  }
  return items;
}

}  // namespace

Completions completions_at(const Analysis& analysis, std::uint32_t offset) {
  const Source& source = analysis.source();
  const Span line = analysis.line_at(offset);
  Completions found{source.span(offset, offset)};
  // A label is a new name.
  const std::string_view before = source.span(line.begin, offset).text();
  if (before.find_first_of(" \t") == std::string_view::npos) return found;

  bool in_operands = false;
  bool in_word = false;
  for (const auto& [role, span] : assembler::words_of(line)) {
    if (role == Role::mnemonic && span.end < offset) in_operands = true;
    if (role == Role::label || !touches(span, offset)) continue;
    if (role == Role::mnemonic || role == Role::name) {
      found.replaced = span;
      in_word = true;
    } else if (span.begin < offset) {
      return found;
    }
  }
  const bool in_number = !in_word && (assembler::in_name(before.back()) || before.back() == '$');
  if (!in_number) found.items = in_operands ? name_completions(analysis) : mnemonic_completions();
  return found;
}

}  // namespace edkit::server
