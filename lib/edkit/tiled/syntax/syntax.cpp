#include "edkit/tiled/syntax/syntax.hpp"

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/files.hpp"
#include "edkit/base/text.hpp"
#include "edkit/data/read_back.hpp"
#include "edkit/tiled/syntax/json_layout.hpp"

namespace edkit::tiled {

bool is_root(std::string_view element) {
  return element == "map" || element == "tileset" || element == "template";
}

Syntax syntax_of(const Source& source) {
  check_not_utf16(source.text(), source.name());
  const std::string_view text = trim(source.text());
  if (text.starts_with('<')) return Syntax::tmx;
  if (text.starts_with('{')) return Syntax::json;
  throw InputError(Location::in_file(source.name()), "tiled-syntax",
                   "the file is {}, so it is not one of Tiled's",
                   text.empty() ? "empty" : "neither XML nor a JSON object");
}

Element parse(const Source& source) {
  return syntax_of(source) == Syntax::tmx ? parse_tmx(source) : parse_json(source);
}

std::string write(const Element& root, Syntax syntax, const OnLoss& on_loss) {
  if (syntax == Syntax::json) {
    std::string json = write_json(root, on_loss);
    data::check_reads_back(json, layout::json_format);
    return json;
  }
  std::string tmx = write_tmx(root, on_loss);
  data::read_back::check_size(tmx.size());
  data::read_back::check_nodes(count_tmx_nodes(tmx), "tags or attributes");
  return tmx;
}

}  // namespace edkit::tiled
