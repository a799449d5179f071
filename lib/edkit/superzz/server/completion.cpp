#include "edkit/superzz/server/completion.hpp"

#include <algorithm>

#include "edkit/base/text.hpp"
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

/// The instructions that `ED` or `ED2` can start with the letter in `literal`. In a menu the letter
/// is a key, which the author is free to choose.
Completions letter_completions(const Analysis& analysis, Span mnemonic, Span literal,
                               std::uint32_t offset) {
  // A literal that is not closed runs to the end of the line, and the cursor ends the typed part.
  const bool closed = literal.text().size() > 1 && literal.text().ends_with('\'');
  Completions found{closed ? literal : analysis.source().span(literal.begin, offset)};
  const auto& statements = analysis.document().statements;
  const auto statement = std::ranges::find(statements, mnemonic, &assembler::Statement::mnemonic);
  if (statement == statements.end() || found.replaced.text().size() > (closed ? 3 : 2))
    return found;
  const tables::Table* table = analysis.subject().outline().table_over(statement->address);
  if (table != nullptr && table->kind != tables::TableKind::editor) return found;
  for (unsigned opcode = ' '; opcode <= tables::head::Opcode::max; ++opcode) {
    const tables::InstructionType& type = tables::editor_type_of(static_cast<tables::Cell>(opcode));
    if (!type.spelling.starts_with(fmt::format("{} '", mnemonic.text()))) continue;
    found.items.push_back({Completion::Kind::mnemonic,
                           std::string{type.spelling.substr(type.spelling.find('\''))},
                           fmt::format("{}: {}", type.purpose, pattern_of(type))});
  }
  return found;
}

}  // namespace

Completions completions_at(const Analysis& analysis, std::uint32_t offset) {
  const Source& source = analysis.source();
  const Span line = analysis.line_at(offset);
  Completions found{source.span(offset, offset)};
  // A label is a new name.
  const std::string_view before = source.span(line.begin, offset).text();
  if (before.find_first_of(" \t") == std::string_view::npos) return found;

  Span mnemonic;
  bool in_word = false;
  for (const auto& [role, span] : assembler::words_of(line)) {
    if (role == Role::mnemonic && span.end < offset) mnemonic = span;
    if (role == Role::label || !touches(span, offset)) continue;
    if (role == Role::mnemonic || role == Role::name) {
      found.replaced = span;
      in_word = true;
    } else if (span.begin < offset) {
      const bool is_opcode = mnemonic && span.text().starts_with('\'') &&
                             trim(source.span(mnemonic.end, span.begin).text()).empty();
      return is_opcode ? letter_completions(analysis, mnemonic, span, offset) : found;
    }
  }
  const bool in_number = !in_word && (assembler::in_name(before.back()) || before.back() == '$');
  if (!in_number) found.items = mnemonic ? name_completions(analysis) : mnemonic_completions();
  return found;
}

}  // namespace edkit::server
