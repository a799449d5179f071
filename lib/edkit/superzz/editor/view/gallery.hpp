#pragma once

#include <span>
#include <string>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/game.hpp"
#include "edkit/superzz/editor/view/screen.hpp"

namespace edkit::editor {

/// One picture of a gallery. Its texts are UTF-8.
struct GalleryPicture {
  /// `View::menu` or `View::form`.
  View view;
  /// Safe as the name of a file, and in a URL.
  std::string file;
  std::string title;
  /// How a person gets there: "F2 B", "Return on BAT".
  std::string route;
  Screen screen;
};

/// Every menu, and every form that a menu, a tile or a new board leads to. A form has as many
/// pictures as it takes to show each of its items. Reports each place where the editor would stop.
std::vector<GalleryPicture> collect_gallery(const Game& game, Diagnostics& diagnostics);

/// An HTML page for the folder of the pictures. It shows each picture, and its screen as text.
std::string gallery_page(std::string_view title, std::span<const GalleryPicture> pictures);

}  // namespace edkit::editor
