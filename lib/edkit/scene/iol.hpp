#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"

/// The object lists of the indexed dialects: images of the engine's table in memory.
namespace edkit::scene {

/// "float" and "fixed".
std::vector<std::string> iol_number_names();
std::optional<IolNumbers> iol_numbers_named(const std::optional<std::string>& name);

struct BinaryList {
  IolNumbers numbers = IolNumbers::fixed;
  /// The records in use. They have `stored` numbers, and no names.
  std::vector<Object> objects;
};

/// Without `numbers`, the values decide. Throws an `InputError` in `file` if they disagree, or if a
/// record is cut short.
BinaryList read_iol(ByteView bytes, const std::string& file, std::optional<IolNumbers> numbers);

Bytes write_iol(const Scene& scene, IolNumbers numbers, Losses& losses);

}  // namespace edkit::scene
