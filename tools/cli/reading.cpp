#include "cli/reading.hpp"

#include "cli/numbers.hpp"
#include "edkit/map/stm.hpp"
#include "edkit/scene/iol.hpp"

namespace edkit::cli {

ReadingOptions::ReadingOptions(CommandLine& tool) {
  tool.section("Reading");
  scene_ = &tool.option("--scene", "NAME", "Take only the scene or map NAME");
  exclude_ = &tool.repeated("--exclude", "PATTERN", "Leave these files out of every folder");
  tileset_ = &tool.option("--tileset", "FILE", "The tile sheet of .stm inputs");
  tile_ = &tool.option("--tile", "WxH", "Their tile size; one number gives a square");
  flips_ = &tool.choice("--flips", map::stm_flip_names(), "How they mark a flipped tile");
  root_ = &tool.option("--root", "DIR", "Take DIR as the root of a scene's project");
  iol_numbers_ = &tool.choice("--iol-numbers", scene::iol_number_names(),
                              "The numbers in the .iol files read");
  allow_missing_ =
      &tool.flag("--allow-missing", "Leave out what a missing file or prefab affects, and warn");
}

ReadOptions ReadingOptions::value() const {
  return {.scene = *scene_,
          .exclude = *exclude_,
          .tileset = *tileset_,
          .tile = *tile_ ? parse_size("--tile", **tile_) : image::Size{},
          .flips = map::stm_flips_named(*flips_),
          .root = *root_,
          .iol_numbers = scene::iol_numbers_named(*iol_numbers_),
          .allow_missing = *allow_missing_};
}

}  // namespace edkit::cli
