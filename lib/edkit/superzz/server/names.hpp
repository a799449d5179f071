#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/superzz/server/analysis.hpp"

/// Where names are defined and used. This goes by the text, so it covers lines with mistakes.
namespace edkit::server {

/// The label or the name at an offset; false if there is none.
Span name_at(const Analysis& analysis, std::uint32_t offset);

/// The label that a name stands for; false for an element, a register or an undefined name.
Span definition_of(const Analysis& analysis, Span name);
/// In the order of the source.
std::vector<Span> references_to(const Analysis& analysis, Span name, bool with_definition);

/// Why a name cannot be renamed; empty if it can.
std::string why_not_renamable(const Analysis& analysis, Span name);
/// Why nothing can be renamed to `text`; empty if it is free.
std::string why_unavailable(const Analysis& analysis, std::string_view text);

/// The constant, label or element of this name, or null.
const assembler::Name* find_name(const Analysis& analysis, std::string_view text);

}  // namespace edkit::server
