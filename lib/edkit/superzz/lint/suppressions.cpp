#include "edkit/superzz/lint/suppressions.hpp"

#include <algorithm>
#include <array>

#include "edkit/base/limits.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/assembler/words.hpp"
#include "edkit/superzz/lint/rule.hpp"

namespace edkit::lint {
namespace {

constexpr Rule unused_suppression{
    "unused-suppression",
    Severity::warning,
    "a comment disables a rule that has no finding there",
    "The mistake has been mended, or the comment is on the wrong line. Left in place, it would "
    "hide the next mistake of its kind.",
    R"(ED0 GEM,3 ; edlint: disable=root-redefined)",
    R"(ED0 GEM,3 / ED0 GEM,4 ; edlint: disable=root-redefined)",
    needs_source,
};

constexpr std::array comment_rule_list{&unused_suppression};

constexpr std::string_view directive_mark = "edlint:";
constexpr std::array<std::string_view, 2> directive_names{"disable", "disable-file"};

/// The comment with its semicolon; empty if the line has none.
std::string_view comment_of(Span line) {
  const std::vector<assembler::Word> words = assembler::words_of(line);
  const bool has_comment = !words.empty() && words.back().role == assembler::Word::Role::comment;
  return has_comment ? words.back().span.text() : std::string_view{};
}

bool has_code(std::string_view line) {
  const std::string_view text = trim(line);
  return !text.empty() && text.front() != ';';
}

/// Takes the word at the start of `text`, with the blanks around it.
std::string_view take_word(std::string_view& text) {
  const auto skip_blanks = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  };
  skip_blanks();
  const std::string_view word = text.substr(0, text.find_first_of(" \t,="));
  text.remove_prefix(word.size());
  skip_blanks();
  return word;
}

bool take_sign(std::string_view& text, char sign) {
  if (!text.starts_with(sign)) return false;
  text.remove_prefix(1);
  return true;
}

}  // namespace

// It is checked by `Suppressions::report_unused`, after all the others.
extern const RuleSet comment_rules{"Comments", comment_rule_list, nullptr};

Suppressions::Suppressions(const Source& source, Diagnostics& diagnostics) : source_(&source) {
  const std::string_view text = source.text();
  for (std::size_t found = text.find(directive_mark); found != std::string_view::npos;) {
    const std::uint32_t line = source.line_number(found);
    read_line(line, diagnostics);
    found = text.find(directive_mark, source.line(line).end);
  }
}

void Suppressions::read_line(std::uint32_t line, Diagnostics& diagnostics) {
  const std::string_view text = source_->line(line).text();
  const bool on_its_own = !has_code(text);
  for (std::string_view rest = comment_of(source_->line(line)); take_sign(rest, ';');) {
    const std::string_view piece = rest.substr(0, rest.find(';'));
    rest.remove_prefix(piece.size());
    const std::string_view remark = trim(piece);
    if (remark.starts_with(directive_mark)) {
      read_directive(remark.substr(directive_mark.size()), line, diagnostics);
    } else if (!remark.empty() && on_its_own) {
      return;  // a statement that was commented out, along with its comment
    }
  }
}

void Suppressions::read_directive(std::string_view text, std::uint32_t line,
                                  Diagnostics& diagnostics) {
  const std::string_view name = take_word(text);
  count_word(name);
  if (std::ranges::count(directive_names, name) == 0 || !take_sign(text, '=')) {
    diagnostics.error(source_->span_of(name), "bad-directive",
                      "write 'edlint: disable=RULE' or 'edlint: disable-file=RULE'");
    return;
  }
  const std::uint32_t target = name == directive_names.front() ? code_line_from(line) : whole_file;
  do {
    const std::string_view id = take_word(text);
    count_word(id);
    if (const Rule* rule = rulebook().find(id)) {
      mentions_.push_back({rule, target, source_->span_of(id)});
      used_.emplace(std::pair{target, rule->id}, false);
    } else {
      diagnostics.error(source_->span_of(id), "unknown-rule", "{}", rulebook().no_such_rule(id));
    }
  } while (take_sign(text, ','));
}

void Suppressions::count_word(std::string_view word) {
  if (++words_ <= limits::directive_words) return;
  throw InputError(source_->span_of(word), "limit",
                   "the 'edlint:' comments have more than the limit of {} words",
                   limits::directive_words);
}

std::uint32_t Suppressions::code_line_from(std::uint32_t line) {
  code_line_ = std::max(code_line_, line);
  while (code_line_ < source_->line_count() && !has_code(source_->line(code_line_).text())) {
    ++code_line_;
  }
  return code_line_;
}

bool Suppressions::silences(const Finding& finding) {
  bool silenced = false;
  for (const std::uint32_t line : {source_->line_number(finding.place.span.begin), whole_file}) {
    const auto found = used_.find({line, finding.rule->id});
    if (found != used_.end()) silenced = found->second = true;
  }
  return silenced;
}

void Suppressions::silence(std::vector<Finding>& findings) {
  if (mentions_.empty()) return;
  std::erase_if(findings, [&](const Finding& finding) { return silences(finding); });
}

void Suppressions::report_unused(std::vector<Finding>& findings, bool has_world) const {
  for (const auto& [rule, line, span] : mentions_) {
    const bool checked =
        rule->id != unused_suppression.id && (has_world || rule->needs != needs_world);
    if (!checked || used_.at({line, rule->id})) continue;
    const auto is_allowed = [&](std::uint32_t where) {
      return used_.contains({where, unused_suppression.id});
    };
    if (is_allowed(line) || is_allowed(whole_file)) continue;
    const std::string where = line == whole_file ? "in this file" : fmt::format("on line {}", line);
    findings.push_back({&unused_suppression,
                        {span},
                        fmt::format("there is no '{}' {} to silence", rule->id, where)});
  }
}

}  // namespace edkit::lint
