#pragma once

#include <optional>
#include <string>
#include <vector>

#include "edkit/base/bytes.hpp"
#include "edkit/base/files.hpp"
#include "edkit/base/losses.hpp"
#include "edkit/scene/scene.hpp"

/// The object lists of the indexed dialects: images of the engine's table in memory.
namespace edkit::scene {

/// "float" and "fixed".
std::vector<std::string> iol_number_names();
std::optional<IolNumbers> iol_numbers_named(const std::optional<std::string>& name);

struct BinaryList {
  /// Empty if the list has no value that tells, as when it has no objects.
  std::optional<IolNumbers> numbers;
  /// The records in use. They have `stored` numbers, and no names.
  std::vector<Object> objects;
};

/// Without `numbers`, the values decide. Throws an `InputError` in `file` if they disagree, or if a
/// record is cut short.
BinaryList read_iol(ByteView bytes, const std::string& file, std::optional<IolNumbers> numbers);

/// The numbers of the list that `file` holds now. Empty if there is no such list, or it does not
/// tell.
std::optional<IolNumbers> iol_numbers_in(const Path& file, const Files& files);

/// With the bytes of the `old` list, an object stays in its `stored` record if the order allows
/// that, and all that did not change keeps its bytes.
Bytes write_iol(const Scene& scene, IolNumbers numbers, Losses& losses, ByteView old = {});
/// Leaves the objects only what a binary list keeps: no names or properties, and a float's digits.
void fit_to_iol(Scene& scene, IolNumbers numbers, Losses& losses);

}  // namespace edkit::scene
