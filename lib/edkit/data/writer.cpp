#include "edkit/scene/data_writer.hpp"

#include <yaml-cpp/emitter.h>

#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "edkit/base/diagnostics.hpp"
#include "edkit/base/text.hpp"

namespace edkit::scene {
namespace {

/// Both libraries let some control characters through, unless they escape all but ASCII.
bool needs_full_escapes(std::string_view text) {
  return printable(text) != text;
}

class JsonWriter final : public DataWriter {
 public:
  void open_map(Style style) override { open('{', '}', style); }
  void open_list(Style style) override { open('[', ']', style); }

  void close() override {
    const Container closed = open_.back();
    open_.pop_back();
    if (closed.style == Style::line_each) break_line();
    text_ += closed.closer;
  }

  DataWriter& key(std::string_view name) override {
    begin_item();
    text_.append("\"").append(name).append("\": ");
    after_key_ = true;
    return *this;
  }

  std::size_t size() const override { return text_.size(); }
  std::string finish() override { return std::move(text_) + '\n'; }

 private:
  struct Container {
    char closer;
    Style style;
    bool has_items = false;
  };

  void literal(const std::string& value) override {
    begin_item();
    text_ += value;
  }

  void quoted(std::string_view value) override {
    literal(nlohmann::json(value).dump(-1, ' ', needs_full_escapes(value)));
  }

  void open(char opener, char closer, Style style) {
    begin_item();
    text_ += opener;
    open_.push_back({closer, style});
  }

  void begin_item() {
    if (std::exchange(after_key_, false) || open_.empty()) return;
    const bool follows_another = std::exchange(open_.back().has_items, true);
    if (follows_another) text_ += ',';
    if (open_.back().style == Style::line_each) {
      break_line();
    } else if (follows_another) {
      text_ += ' ';
    }
  }

  void break_line() { text_.append("\n").append(2 * open_.size(), ' '); }

  std::string text_;
  std::vector<Container> open_;
  bool after_key_ = false;
};

class YamlWriter final : public DataWriter {
 public:
  void open_map(Style style) override { open(YAML::BeginMap, YAML::EndMap, style); }
  void open_list(Style style) override { open(YAML::BeginSeq, YAML::EndSeq, style); }

  void close() override {
    out_ << closers_.back();
    closers_.pop_back();
  }

  DataWriter& key(std::string_view name) override {
    if (parse_integer(name)) out_ << YAML::DoubleQuoted;
    out_ << std::string{name};
    return *this;
  }

  std::size_t size() const override { return out_.size(); }
  std::string finish() override { return std::string{out_.c_str(), out_.size()} + '\n'; }

 private:
  void literal(const std::string& value) override {
    if (value == "null") {
      out_ << YAML::Null;
    } else {
      out_ << value;
    }
  }

  // Always, so that no reader takes a name such as `no` or `1e3` for something else.
  void quoted(std::string_view value) override {
    if (needs_full_escapes(value)) out_ << YAML::EscapeNonAscii;
    out_ << YAML::DoubleQuoted << std::string{value};
  }

  void open(YAML::EMITTER_MANIP opener, YAML::EMITTER_MANIP closer, Style style) {
    if (style == Style::one_line) out_ << YAML::Flow;
    out_ << opener;
    closers_.push_back(closer);
  }

  YAML::Emitter out_;
  std::vector<YAML::EMITTER_MANIP> closers_;
};

}  // namespace

std::unique_ptr<DataWriter> DataWriter::create(DataFormat format) {
  if (format == DataFormat::json) return std::make_unique<JsonWriter>();
  return std::make_unique<YamlWriter>();
}

void DataWriter::text(std::string_view value) {
  if (!is_utf8(value)) {
    throw InputError({}, "text-encoding", "the name '{}' is not UTF-8; save its file as UTF-8",
                     value);
  }
  quoted(value);
}

}  // namespace edkit::scene
