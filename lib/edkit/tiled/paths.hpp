#pragma once

#include <string>
#include <string_view>

#include "edkit/base/files.hpp"
#include "edkit/tiled/element.hpp"

/// Tiled's files name one another from their own folders, and resolve `..` on the text.
namespace edkit::tiled {

/// The attribute in which the element names a file; empty if it has none.
std::string_view path_attribute(const Element& element);

/// The file that `reference` means when it stands in `from`. A backslash counts as `/`.
Path resolve(std::string_view reference, const Path& from);
/// What `from` must say to name `file`.
std::string reference_to(const Path& file, const Path& from, const Files& files);

/// Changes each relative path in the tree of the file `from`, so that it works in the file `to`.
void rebase(Element& element, const Path& from, const Path& to, const Files& files);

}  // namespace edkit::tiled
