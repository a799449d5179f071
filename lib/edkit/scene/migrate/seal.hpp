#pragma once

#include <string>
#include <string_view>

/// Scripts are edited by hand, and an edit of one number looks just like an output. So a scene file
/// that a build may write again ends with a comment: the checksums of itself and of its list.
namespace edkit::scene {

/// Eight digits, which do not depend on the line ends, since Git may change those.
std::string checksum_of(std::string_view text);

/// The text of a scene file with that comment after it.
std::string with_seal(std::string_view scene, std::string_view list);

/// Which of the two are still as they were sealed, whatever their line ends.
struct Unedited {
  bool scene = false;
  bool list = false;
};

Unedited check_seal(std::string_view sealed_scene, std::string_view list);

}  // namespace edkit::scene
