#include <algorithm>
#include <pugixml.hpp>

#include "edkit/base/text.hpp"
#include "edkit/tiled/decoded.hpp"
#include "edkit/tiled/syntax/cell_data.hpp"
#include "edkit/tiled/syntax/syntax.hpp"

namespace edkit::tiled {
namespace {

bool is_xml_name(std::string_view name) {
  const auto starts = [](char c) { return is_letter(c) || c == '_'; };
  const auto continues = [&](char c) {
    return starts(c) || is_digit(c) || c == '-' || c == '.' || c == ':';
  };
  return !name.empty() && starts(name[0]) && std::ranges::all_of(name, continues);
}

bool is_xml_text(std::string_view text) {
  return is_utf8(text) && std::ranges::none_of(text, [](char c) {
           return static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r';
         });
}

class TmxWriter : pugi::xml_writer {
 public:
  explicit TmxWriter(const OnLoss& on_loss) : on_loss_(&on_loss) {}

  std::string text_of(const Element& root) && {
    pugi::xml_document xml;
    add_element(root, root, xml);
    xml.save(*this, " ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return std::move(text_);
  }

 private:
  void write(const void* data, std::size_t size) override {
    text_.append(static_cast<const char*>(data), size);
  }

  bool can_name(std::string_view name, bool foreign, Span at) const {
    if (is_xml_name(name) && !foreign) return true;
    (*on_loss_)(at, fmt::format("'{}' is no part of Tiled's format, and TMX cannot hold it", name));
    return false;
  }

  bool can_spell(std::string_view text, Span at) const {
    if (is_xml_text(text)) return true;
    (*on_loss_)(at, "this text has control characters or is not UTF-8, so TMX cannot hold it");
    return false;
  }

  /// `layer` is the innermost layer that holds the element.
  void add_element(const Element& element, const Element& layer, pugi::xml_node parent) {
    if (!can_name(element.name, element.foreign, element.at)) return;
    pugi::xml_node node = parent.append_child(element.name.c_str());
    for (const Attribute& attribute : element.attributes) {
      if (can_name(attribute.name, false, attribute.at) &&
          can_spell(attribute.value, attribute.at)) {
        node.append_attribute(attribute.name.c_str()) = attribute.value.c_str();
      }
    }
    if (layer.name == "layer" && (element.name == "data" || element.name == "chunk")) {
      add_cells(element, layer, node);
    } else if (element.decoded) {
      node.text() = encode_base64(embedded_file(element)).c_str();
    } else if (!element.content().empty() && can_spell(element.content(), element.at)) {
      node.text() = std::string{element.content()}.c_str();
    }
    for (const Element& child : element.children) {
      add_element(child, is_layer(element.name) ? element : layer, node);
    }
  }

  static void add_cells(const Element& holder, const Element& layer, pugi::xml_node node) {
    if (holder.name == "data" && holder.find("encoding") == nullptr) {
      node.append_attribute("encoding") = "csv";
    }
    if (holder.is_blank()) return;
    const std::string cells =
        is_base64(layer) ? std::string{trim(holder.content())} : csv_in_rows(holder, layer);
    node.text() = ('\n' + cells + '\n').c_str();
  }

  const OnLoss* on_loss_;
  std::string text_ = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
};

}  // namespace

std::string write_tmx(const Element& root, const OnLoss& on_loss) {
  return TmxWriter{on_loss}.text_of(root);
}

}  // namespace edkit::tiled
