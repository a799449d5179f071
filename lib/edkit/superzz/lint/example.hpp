#pragma once

#include <string>
#include <string_view>

namespace edkit::lint {

/// `Rule::bad` or `Rule::good` as a whole source, with the elements that it uses defined.
std::string example_source(std::string_view example);

}  // namespace edkit::lint
