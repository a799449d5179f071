#pragma once

#include <span>

#include "edkit/cutting/cutter.hpp"

/// Writes the sheet of a cut. The sheet lists `maps`, the outputs that draw from it, so that a
/// later run cannot change their tiles unnoticed.
namespace edkit::cutting {

/// Replaces `sheet`. Unless `is_forced`, it is an error if that changes the tiles under a map of an
/// earlier run.
void write_sheet(const Result& cut, const Path& sheet, std::span<const Destination> maps,
                 bool is_forced, Files& files, Diagnostics& diagnostics);

/// For a sheet that was the cut's own base, and so keeps all its tiles.
void extend_sheet(const Result& cut, const Path& sheet, std::span<const Destination> maps,
                  Files& files);

}  // namespace edkit::cutting
