#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "edkit/tiled/reader.hpp"

namespace edkit::tiled {

/// Parses a file whose root must be `kind`: a map, a tileset or a template.
std::shared_ptr<const Element> parse_file(Files& files, const Path& path, std::string_view kind,
                                          const Location& asked_by = {});

/// Reads the parts of a map that may lie in other files, and adds those files to the document.
class References {
 public:
  References(Document& document, Files& files, const ReadOptions& options, Diagnostics& diagnostics)
      : document_(&document), files_(&files), options_(options), diagnostics_(&diagnostics) {}

  /// Comes before any object is read.
  void read_tilesets(const Element& map);
  Object read_object(const Element& element);

 private:
  /// Null if it cannot be read, which has then been reported.
  const Element* load(const Path& path, std::string_view kind, Span named_at);
  Tileset tileset_from(const Element& element, const Path& file);
  Gid first_gid_of(const Element& tileset) const;
  std::size_t template_tileset(const Element& element, const Path& file);
  std::shared_ptr<const Object> read_template(const Path& path, Span named_at);
  void count_repeat(const Object& base, Span named_at);
  /// Overrides what `object` has with what the element gives, but for its tile.
  void read_values(const Element& element, Object& object) const;

  Document* document_;
  Files* files_;
  ReadOptions options_;
  Diagnostics* diagnostics_;
  /// Places in the document's list, by the identity of their files.
  std::map<std::string, std::size_t> tilesets_;
  /// By path. Null for one that cannot be read.
  std::map<std::string, std::shared_ptr<const Object>> templates_;
  std::uint64_t repeated_bytes_ = 0;
};

}  // namespace edkit::tiled
