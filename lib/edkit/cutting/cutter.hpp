#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/image/geometry.hpp"
#include "edkit/map/cell.hpp"

/// Cuts pictures into a sheet without duplicates, and maps that draw them: see png2stm(1).
namespace edkit::cutting {

struct Options {
  image::Size tile;
  /// A pixel at which a cell starts.
  image::Point offset;
  /// Those that a cell may have.
  map::Flips flips = 0;
  /// Whether a clear cell can be empty. Otherwise it needs a tile.
  bool has_empty_cells = false;
  /// A sheet whose tiles keep their numbers.
  std::optional<Path> base;
  /// Of a new sheet.
  std::optional<int> columns;
  std::optional<std::size_t> max_tiles;
};

struct CutMap {
  /// How messages show its picture.
  std::string picture;
  /// In columns and rows.
  image::Size size;
  std::vector<map::Cell> cells;
};

struct Result {
  /// One for each picture.
  std::vector<CutMap> maps;
  /// A PNG.
  Bytes sheet;
  image::Size sheet_size;
  image::Size tile;
  std::size_t tile_count = 0;
  /// How many of them the base had.
  std::size_t base_count = 0;
  /// Whether the sheet has anything that the base lacks.
  bool differs_from_base = true;
};

/// Empty after an error, which has then been reported.
std::optional<Result> cut(std::span<const Path> pictures, const Options& options, Files& files,
                          Diagnostics& diagnostics);

}  // namespace edkit::cutting
