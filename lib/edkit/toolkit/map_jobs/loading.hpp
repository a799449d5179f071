#pragma once

#include "edkit/base/text.hpp"
#include "edkit/edkit.hpp"
#include "edkit/formats/loader.hpp"

namespace edkit {

inline formats::Options loader_options(const ReadOptions& reading) {
  if (reading.tileset.has_value() == reading.tile.empty()) {
    throw UsageError("--tileset and --tile go together, since an .stm file names neither; add {}",
                     reading.tileset ? "--tile WxH" : "--tileset FILE");
  }
  formats::Options options{.name = reading.scene,
                           .scenes = {.allow_missing = reading.allow_missing,
                                      .iol_numbers = reading.iol_numbers,
                                      .root = reading.root},
                           .flips = reading.flips,
                           .world_depth = reading.world_depth,
                           .exclude = reading.exclude,
                           .settings = reading.config};
  if (reading.tileset) options.sheet = {*reading.tileset, reading.tile};
  return options;
}

/// The job as a record names it. Runs that each take one scene of an input are different steps.
inline std::string job_name(std::string_view format, const ReadOptions& reading) {
  return std::string{format} + (reading.scene ? '/' + url_encoded(*reading.scene) : "");
}

}  // namespace edkit
