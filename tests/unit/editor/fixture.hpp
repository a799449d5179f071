#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/source.hpp"
#include "edkit/superzz/editor/game.hpp"
#include "texts.hpp"

namespace edkit::editor::test {

/// Tables from a source whose lines are separated by " / ". Elements 0 (Empty) and 6 (Floor) are
/// floors, 1 is Wall, and each is drawn as its parameter.
class Fixture {
 public:
  explicit Fixture(std::string_view lines);

  const Game& game() const { return *game_; }
  Diagnostics run(std::string_view scenarios) const;

 private:
  Source source_;
  std::unique_ptr<Game> game_;
};

/// Checks that a scenario passes. `given` and `expect` are the insides of YAML maps. It must
/// warn of `defect`, if that is an id, and of nothing else.
void verify(std::string_view lines, std::string_view given, std::string_view keys,
            std::string_view expect, std::string_view defect = "");

/// The same for a parameter editor, which Return starts on a tile of kind 3 that has stat 1, whose
/// Misc1 is 0x1234. Its `ED 0` is added.
void verify_editor(int parameter, std::string_view lines, std::string_view keys,
                   std::string_view expect, std::string_view given = "",
                   std::string_view defect = "");

/// The first error that these keys lead to.
Diagnostic stop_of(std::string_view lines, std::string_view keys, std::string_view given = "");

using edkit::test::repeated;

}  // namespace edkit::editor::test
