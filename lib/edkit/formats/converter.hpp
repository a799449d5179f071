#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "edkit/formats/library.hpp"

namespace edkit::formats {

struct ConvertOptions {
  /// For JSON and YAML: add the cells and tile attributes.
  bool embed = false;
  /// For `.iol`. The default is the kind that the scene's own list has, or else fixed point.
  std::optional<scene::IolNumbers> written_numbers;
  bool lossy = false;
};

/// One document on its way to one file.
struct Conversion {
  Library& library;
  const ConvertOptions& options;
  const Entry& entry;
  const Destination& target;
  scene::Losses& losses;
};

/// A row of the table of the formats that are written.
struct OutputFormat {
  /// Its ending without the first dot.
  std::string_view name;
  /// A file with this ending may hold it too, if the format is named.
  std::string_view other_ending;
  scene::Needs needs;
  void (*write)(Document document, const Conversion& conversion);

  std::string ending() const { return std::string{"."}.append(name); }
};

std::vector<std::string> output_format_names();
// Each gives null if there is none.
const OutputFormat* output_format_named(std::string_view name);
const OutputFormat* output_format_of(const Path& file);

/// Writes documents of any kind in one format. Safe to share between threads.
class Converter {
 public:
  Converter(Library& library, const OutputFormat& format, ConvertOptions options)
      : library_(&library), format_(&format), options_(options) {}

  /// Writes `target`, and whatever else that needs.
  void write(const Entry& entry, const Destination& target, Diagnostics& diagnostics) const;

  /// Empty after an error.
  std::optional<scene::Scene> read_scene(const Entry& entry, Diagnostics& diagnostics) const;
  /// Writes the scenes that `read_scene` gave for `entries` as the scripts of one project.
  void write_project(std::span<const Entry> entries, std::span<std::optional<scene::Scene>> scenes,
                     const Path& root, Diagnostics& diagnostics) const;

 private:
  Library* library_;
  const OutputFormat* format_;
  ConvertOptions options_;
};

}  // namespace edkit::formats
