#include "edkit/inspect/contents.hpp"

#include <utility>

namespace edkit::inspect {

void Fields::set(std::string name, Field field) {
  if (by_name_.use_count() > 1) by_name_ = std::make_shared<ByName>(*by_name_);
  if (field.text == field.usual) {
    by_name_->erase(name);
  } else {
    by_name_->insert_or_assign(std::move(name), std::move(field));
  }
}

std::string Fields::fingerprint(std::string_view except) const {
  std::string text = "=";
  for (const auto& [name, field] : *by_name_) {
    if (name == except || !field.usual) continue;
    text.append(name).append(1, '\0').append(field.identity.empty() ? field.text : field.identity);
    text += '\0';
  }
  return text;
}

std::string size_text(image::Size size) {
  return fmt::format("{} x {}", size.width, size.height);
}

std::vector<std::string> object_keys(const Fields& fields, std::int64_t id) {
  const std::string rest = fields.fingerprint("id");
  return {std::to_string(id) + rest, rest, std::to_string(id)};
}

}  // namespace edkit::inspect
