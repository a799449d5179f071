#include "cli/reading.hpp"

#include "cli/numbers.hpp"
#include "cli/usage_error.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::cli {

ReadingOptions::ReadingOptions(CommandLine& tool) {
  tool.section("Reading");
  scene_ = &tool.option("--scene", "NAME", "Take only the scene or map NAME");
  tileset_ = &tool.option("--tileset", "FILE", "The tile sheet of .stm inputs");
  tile_ = &tool.option("--tile", "WxH", "Their tile size; one number gives a square");
  flips_ = &tool.choice("--flips", map::stm_flip_names(), "How they mark a flipped tile");
  root_ = &tool.option("--root", "DIR", "Take DIR as the root of a scene's project");
  iol_numbers_ = &tool.choice("--iol-numbers", scene::iol_number_names(),
                              "The numbers in the .iol files read");
  allow_missing_ =
      &tool.flag("--allow-missing", "Leave out what a missing file or prefab affects, and warn");
}

formats::Options ReadingOptions::value() const {
  if (tileset_->has_value() != tile_->has_value()) {
    throw UsageError("--tileset and --tile go together, since an .stm file names neither; add {}",
                     tile_->has_value() ? "--tileset FILE" : "--tile WxH");
  }
  formats::Options options{.name = *scene_,
                           .scenes = {.allow_missing = *allow_missing_,
                                      .iol_numbers = scene::iol_numbers_named(*iol_numbers_),
                                      .root = *root_},
                           .flips = map::stm_flips_named(*flips_)};
  if (*tileset_) options.sheet = {**tileset_, parse_size("--tile", **tile_)};
  return options;
}

}  // namespace edkit::cli
