#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/tiled/document.hpp"

/// The three-way merge of Tiled's maps by their meaning: see edkit-merge(7).
namespace edkit::merge {

/// Something that the two sides changed in different ways.
struct Conflict {
  /// Such as "the property 'speed' of the object 'bat'".
  std::string subject;
  /// The three values, worded for a message.
  std::string base;
  std::string ours;
  std::string theirs;
  /// In our file, or in theirs if ours lacks the subject. Empty in a tree that was built in memory.
  Span at;
  /// Where the subject lies in the merged map, in the pixels that objects use.
  std::optional<image::Rect> area;
};

struct Merged {
  /// Ours with their changes, and with our value at each conflict. It has no markers. Its spans
  /// point into the sources of ours and theirs. `tiled::read_tree` makes a document of it.
  tiled::Element root;
  std::vector<Conflict> conflicts;
};

/// Merges three maps, tilesets or templates that were read without errors. Only their trees and
/// cells are used, so their tilesets need not have been read. Paths are compared as they are
/// written, and so must all lead from one folder.
///
/// Objects are paired when all but their ids is equal, then by id, and then by likeness. A version
/// whose ids do not last from one save to the next should have none.
///
/// A change that has no sure place in the result is the `InputError` `merge-conflict`.
Merged merge(const tiled::Document& base, const tiled::Document& ours,
             const tiled::Document& theirs);

/// The property that marks a conflict in a merged file. Its value names the conflict's subject.
constexpr std::string_view marker_property = "edkit:conflict";

/// Merges three maps, tilesets, templates or `.stm` layers, which are known by their contents.
/// `result` may be `ours`, and `base` may be empty. Returns the number of conflicts. Each is a
/// warning, because the result is to be written all the same, with markers.
///
/// A file that cannot be read is an error, and a change that cannot be placed is an `InputError`.
/// Then nothing is written.
std::size_t merge_files(const Path& base, const Path& ours, const Path& theirs, const Path& result,
                        Files& files, Diagnostics& diagnostics);

}  // namespace edkit::merge
