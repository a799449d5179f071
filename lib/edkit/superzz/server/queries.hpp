#pragma once

#include <string_view>

#include "edkit/superzz/server/open_document.hpp"

namespace edkit::server {

/// Answers a request about a document, or throws `ProtocolError`.
using Query = Json (*)(const OpenDocument& document, const Json& params);

/// Null if there is no such method.
Query query_for(std::string_view method);

}  // namespace edkit::server
