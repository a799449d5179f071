#include "edkit/tiled/syntax.hpp"

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"

namespace edkit::tiled {

Element parse(const Source& source) {
  const std::string_view text = trim(source.text());
  if (text.starts_with('<')) return parse_tmx(source);
  if (text.starts_with('{')) return parse_json(source);
  throw InputError(Location::in_file(source.name()), "tiled-syntax",
                   "the file is {}, so it is not one of Tiled's",
                   text.empty() ? "empty" : "neither XML nor a JSON object");
}

std::string write(const Element& root, Syntax syntax, const OnLoss& on_loss) {
  return syntax == Syntax::tmx ? write_tmx(root, on_loss) : write_json(root, on_loss);
}

}  // namespace edkit::tiled
