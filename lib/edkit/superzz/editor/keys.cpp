#include "edkit/superzz/editor/keys.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "edkit/base/suggestion.hpp"
#include "edkit/base/text.hpp"
#include "edkit/superzz/tables/tables.hpp"

namespace edkit::editor {
namespace {

using KeyCode = Key::Code;

constexpr unsigned function_keys = tables::root::first_shifted_menu - tables::root::first_menu;

struct NamedKey {
  std::string_view name;
  KeyCode code;
  /// The code that the key types.
  std::uint8_t ascii = 0;
};

constexpr std::array<NamedKey, 9> named_keys{{
    {"Up", KeyCode::up},
    {"Down", KeyCode::down},
    {"Left", KeyCode::left},
    {"Right", KeyCode::right},
    {"Tab", KeyCode::tab, '\t'},
    {"Space", KeyCode::character, ' '},
    {"Return", KeyCode::enter, '\r'},
    {"Backspace", KeyCode::backspace, '\b'},
    {"Esc", KeyCode::escape, 0x1B},
}};

struct Modifier {
  std::string_view prefix;
  bool Key::* held;
};

constexpr std::array<Modifier, 3> modifiers{
    {{"Ctrl+", &Key::ctrl}, {"Alt+", &Key::alt}, {"Shift+", &Key::shift}}};

bool skip_prefix(std::string_view& word, std::string_view prefix) {
  if (!equal_ignoring_case(word.substr(0, prefix.size()), prefix)) return false;
  word.remove_prefix(prefix.size());
  return true;
}

/// Fills in `key` from one word. If the word is no key, returns advice for the message.
std::optional<std::string> read_key(std::string_view word, Key& key) {
  const auto skip_modifier = [&](const Modifier& modifier) {
    return skip_prefix(word, modifier.prefix) && (key.*modifier.held = true);
  };
  while (std::ranges::any_of(modifiers, skip_modifier)) {
  }

  const auto become = [&](KeyCode code, auto value) {
    key.code = code;
    key.value = static_cast<std::uint8_t>(value);
    return std::nullopt;
  };
  if (word.size() == 1 && word[0] > ' ' && word[0] <= '~') {
    if (key.shift && !is_letter(word[0])) return "; write the character that Shift gives";
    return become(KeyCode::character, word[0]);
  }
  Suggestion suggestion{word};
  for (const NamedKey& named : named_keys) {
    if (equal_ignoring_case(word, named.name)) return become(named.code, named.ascii);
    suggestion.consider(named.name);
  }
  if (skip_prefix(word, "Pick=")) {
    const bool hexadecimal = skip_prefix(word, "0x") || skip_prefix(word, "$");
    const std::int64_t answer = parse_integer(word, hexadecimal ? 16 : 10).value_or(-1);
    if (answer < 0 || answer > 255) return "; a picker takes a number from 0 to 255";
    return become(KeyCode::pick, answer);
  }
  if (skip_prefix(word, "F")) {
    const std::int64_t number = parse_integer(word).value_or(0);
    if (number >= 1 && number <= function_keys) return become(KeyCode::function, number);
  }
  if (std::string hint = suggestion.hint(); !hint.empty()) return hint;
  return "; a key is one character, F1 to F12, Up, Down, Left, Right, Tab, Space, Return, "
         "Backspace, Esc or Pick=N";
}

}  // namespace

std::uint8_t Key::typed() const {
  if (code == Code::function || code == Code::pick) return 0;
  const auto character = static_cast<char>(value);
  if (ctrl && code == Code::character) return is_letter(character) ? control_code(character) : 0;
  return static_cast<std::uint8_t>(shift ? to_upper(character) : character);
}

bool Key::is_printable() const {
  return !alt && typed() >= ' ';
}

bool Key::activates() const {
  return code == Code::enter || typed() == ' ';
}

std::string Key::name() const {
  std::string prefixes;
  for (const Modifier& modifier : modifiers) {
    if (this->*modifier.held) prefixes += modifier.prefix;
  }
  if (code == Code::function) return fmt::format("{}F{}", prefixes, value);
  if (code == Code::pick) return fmt::format("{}Pick={}", prefixes, value);
  for (const NamedKey& named : named_keys) {
    if (named.code == code && (code != Code::character || value == named.ascii)) {
      return prefixes.append(named.name);
    }
  }
  return prefixes + static_cast<char>(value);
}

unsigned menu_number(const Key& key) {
  return key.value + (key.shift ? function_keys : 0);
}

std::vector<Key> parse_keys(std::string_view text, Span written, Diagnostics& diagnostics) {
  // YAML quoting or folding can make the text differ from the file. Then each key gets `written`.
  const std::size_t shift = written.text().find(text);
  std::vector<Key> keys;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n"));
    rest = trim(rest.substr(word.size()));

    Key key{.span = written};
    if (written && shift != std::string_view::npos) {
      const auto offset = shift + static_cast<std::size_t>(word.data() - text.data());
      key.span = written.source->span_of(written.text().substr(offset, word.size()));
    }
    if (const auto advice = read_key(word, key)) {
      diagnostics.error(key.span, "bad-key", "'{}' is no key{}", word, *advice);
    } else {
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace edkit::editor
