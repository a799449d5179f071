#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "edkit/formats/opener.hpp"
#include "edkit/inspect/contents.hpp"

namespace edkit::inspect {

struct ReadOptions {
  /// Picks one of the scenes of a script or a project.
  std::optional<std::string> scene_name;
  /// Its `allow_missing` holds for Tiled maps too.
  scene::ReadOptions scenes;
  /// How to read the flips of an `.stm` file that is given by itself.
  std::optional<map::StmFlips> flips;
  /// What to draw such a file with.
  std::optional<formats::StmLook> stm_look;
};

/// Turns inputs of any format into entries, which it must outlive.
class ContentsReader {
 public:
  ContentsReader(image::ImageCache& images, const ReadOptions& options, Diagnostics& diagnostics);

  /// Opens no file but the input, since Git hands one over in a folder of its own. Only a scene,
  /// which is text already, is read with its project.
  std::vector<Entry> alone(const Path& input);
  /// The input in terms that suit `other`: a Tiled map beside a scene becomes a scene, and a map
  /// beside an `.stm` file is only its cells.
  std::vector<Entry> beside(const Path& input, const Path& other);
  /// How many things Tiled maps had that a scene cannot. Each has had a warning.
  std::size_t lost() const { return lost_; }

 private:
  enum class Kind : std::uint8_t { stm, object_list, scene, tiled };

  Kind kind_of(const Path& input) const;
  std::vector<Entry> read(const Path& input, Kind kind);
  std::vector<Entry> ready(Contents contents, std::string name = {}) const;
  std::vector<Entry> find_scenes(const Path& input);
  tiled::Document read_document(const Path& input);
  std::vector<Entry> read_as_scene(const Path& input);
  std::vector<Entry> read_only_layer(const Path& input, Kind kind);
  /// Unless it is to `decode` them, flips stay the bytes that the file has.
  Contents read_stm(const Path& input, bool decode);
  /// Whether the flips of an `.stm` file can be read in just one way.
  bool has_plain_flips(const Path& input) const;

  image::ImageCache* images_;
  Files* files_;
  const ReadOptions* options_;
  Diagnostics* diagnostics_;
  scene::Reader scenes_;
  tiled::ReadOptions tiled_options_;
  Digests digests_;
  std::size_t lost_ = 0;
};

}  // namespace edkit::inspect
