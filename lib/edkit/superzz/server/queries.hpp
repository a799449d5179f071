#pragma once

#include "edkit/superzz/server/open_document.hpp"

/// The answers to a client's requests about a document. Each may throw a `ProtocolError`.
namespace edkit::server {

Json answer_code_actions(const OpenDocument& document, const Json& params);
Json answer_completion(const OpenDocument& document, const Json& params);
Json answer_definition(const OpenDocument& document, const Json& params);
Json answer_hover(const OpenDocument& document, const Json& params);
Json answer_prepare_rename(const OpenDocument& document, const Json& params);
Json answer_references(const OpenDocument& document, const Json& params);
Json answer_rename(const OpenDocument& document, const Json& params);
Json answer_symbols(const OpenDocument& document, const Json& params);

/// The label or the name at an offset, or an empty span.
Span name_at(const Analysis& analysis, std::uint32_t offset);
/// The constant, label or element of this name, or null.
const assembler::Name* find_name(const Analysis& analysis, std::string_view text);
/// "11 ($000B)".
std::string spell_value(std::int32_t value);

/// The menu or the form that a step is part of, as the editor draws it, in lines of UTF-8. Entries
/// with mistakes are left out, and the step's condition is made to pass. Empty for any other step.
std::string screen_around(const Analysis& analysis, const tables::Step& step);
/// The same for the menu, or the first form of the editor, that starts at an address.
std::string screen_from(const Analysis& analysis, tables::Address address);

}  // namespace edkit::server
