#include "edkit/scene/catalog/code_names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "edkit/base/text.hpp"
#include "edkit/scene/script/scanner.hpp"

namespace edkit::scene {
namespace {

/// Without the comments.
std::vector<std::string_view> words_in(const Source& source) {
  std::vector<std::string_view> words;
  Scanner scanner{source};
  bool in_block_comment = false;
  while (const Span word = scanner.word()) {
    const std::string_view text = word.text();
    if (in_block_comment || text == "((") {
      in_block_comment = text != "))";
    } else if (text == "\\") {
      scanner.skip_line();
    } else if (text == "\\\\") {
      scanner.skip_file();
    } else if (text == "(") {
      scanner.skip_past(')');
    } else {
      words.push_back(text);
    }
  }
  return words;
}

/// Whether a name between these two words is being defined, or is counted with the scenes.
bool is_no_reference(std::string_view before, std::string_view after) {
  constexpr auto takers =
      std::to_array<std::string_view>({"prefab:", "like:", "instance:", "sprite:", "bitmap:",
                                       "tileset:", "slot:", "scene:", "script", "anew", ":"});
  return std::ranges::count(takers, before) > 0 || after == "::" || after == "load-bitmap" ||
         after == "l.zbmp!";
}

void remove_named(const Source& source, std::set<std::string>& names) {
  std::vector<std::string_view> words = words_in(source);
  words.emplace_back();
  std::string_view before;
  for (std::size_t i = 0; i + 1 < words.size(); before = words[i++]) {
    const auto remove = [&](const std::string& name) {
      if (names.contains(name) && !is_no_reference(to_lower(before), to_lower(words[i + 1]))) {
        names.erase(name);
      }
    };
    std::string word = to_lower(words[i]);
    if (word.ends_with('"')) {
      word.pop_back();
      remove(bitmap_name(word));
    }
    remove(word);
  }
}

}  // namespace

std::set<std::string> absent_from_code(std::set<std::string> names, AssetCache& assets) {
  if (names.empty()) return names;
  Diagnostics unwanted;  // a file that cannot be read is not this listing's to judge
  for (const std::string& path : assets.locator().files_under("")) {
    if (!is_script(path)) continue;
    unwanted.attempt(
        [&] { remove_named(assets.files().read_source(assets.locator().on_disk(path)), names); });
  }
  return names;
}

}  // namespace edkit::scene
