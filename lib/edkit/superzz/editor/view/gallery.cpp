#include "edkit/superzz/editor/view/gallery.hpp"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "edkit/base/text.hpp"
#include "edkit/superzz/editor/dialogs/form.hpp"
#include "edkit/superzz/editor/editor.hpp"
#include "edkit/superzz/editor/placement.hpp"
#include "edkit/superzz/editor/view/code_page.hpp"
#include "edkit/superzz/tables/menu.hpp"
#include "edkit/superzz/tables/text/text.hpp"

namespace edkit::editor {
namespace {

/// Names come from the input, so only their safest characters go into a file's name.
std::string file_stem(std::string_view words) {
  std::string stem = to_lower(words.substr(0, 40));
  const auto is_safe = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; };
  std::ranges::replace_if(stem, std::not_fn(is_safe), '-');
  return stem;
}

class GalleryBuilder {
 public:
  GalleryBuilder(const Game& game, Diagnostics& diagnostics)
      : game_(&game), diagnostics_(&diagnostics) {}

  std::vector<GalleryPicture> collect() && {
    for (unsigned number = tables::root::first_menu; number <= tables::root::last_menu; ++number) {
      visit_menu(number);
    }
    for (unsigned kind = 0; kind < world::Elements::count; ++kind) visit_element(low_byte(kind));
    visit({"a new board", "new-board"}, blank_state(),
          [](Editor& editor) { editor.open_new_board(); });
    return std::move(pictures_);
  }

 private:
  struct Route {
    std::string words;
    std::string stem;
  };

  State blank_state() const { return State{game_->elements()}; }

  void visit_menu(unsigned number) {
    const std::string name = tables::menu_key_name(number);
    const Key open = parse_keys(name, {}, *diagnostics_).front();
    const tables::MenuContents menu = read_menu(game_->tables(), number);
    visit({name, name}, blank_state(), [&](Editor& editor) {
      editor.press(open, *diagnostics_);
      if (editor.view() != View::menu) return;
      const Cell heading = menu.entries.empty() ? Cell{0} : menu.entries.front()[Operand::text];
      add_picture(View::menu, {name, name}, heading, editor.screen());
    });
    if (menu.endless) return;

    std::set<Cell> keys;
    for (const Instruction& item : menu.entries) {
      if (item.op() == Op::immediate) visit_with_stat(item, name, {open});
      const bool can_be_typed = item.head() >= ' ' && item.head() <= '~';
      if (item.op() != Op::menu_item || !can_be_typed || !keys.insert(item.head()).second) continue;
      const Key choose{.value = low_byte(item.head())};
      const std::string words = fmt::format("{} {}", name, choose.name());
      visit_keys({words, words}, blank_state(), {open, choose});
      visit_with_stat(item, words, {open, choose});
    }
  }

  /// Visits an item again with a stat in the brush. Without a stat, its form hides the stat's
  /// items.
  void visit_with_stat(const Instruction& item, const std::string& words,
                       std::initializer_list<Key> keys) {
    const Cell flag = item[Operand::item_flag];
    if (tables::action_of(flag) != tables::Action::run_editor) return;
    if (!tables::abnormal_flag::SavedStat::in(flag)) return;
    State state = blank_state();
    state.brush.stat = 1;
    visit_keys({words + ", with a stat in the brush", words}, std::move(state), keys);
  }

  /// The tile is given a stat, so that the form shows the items that need a stat.
  void visit_element(std::uint8_t kind) {
    if (game_->tables().element_root(kind) < tables::first_editor_root) return;
    const Cell defaults =
        game_->tables().default_of(kind).value_or(tables::default_value::when_absent);
    Machine machine{*game_, blank_state(), budget_};
    machine.state.board.stat(1)->speed = low_byte(tables::default_value::Speed::get(defaults));
    force_tile(machine, Layer::main, {}, {kind, 0x07, low_byte(defaults), 1});

    const std::string name = tables::describe_element(kind, &game_->elements());
    visit_keys({"Return on " + name, name}, std::move(machine.state), {Key{Key::Code::enter}});
  }

  void visit_keys(const Route& route, State state, std::initializer_list<Key> keys) {
    visit(route, std::move(state), [&](Editor& editor) {
      for (const Key& key : keys) editor.press(key, *diagnostics_);
    });
  }

  /// Runs `start`, and then closes each dialog, drawing the forms, until the board is showing.
  void visit(const Route& route, State state, const std::function<void(Editor&)>& start) {
    try {
      Editor editor{{*game_, std::move(state), budget_, {}, diagnostics_}};
      start(editor);
      while (editor.view() != View::board) {
        if (editor.view() == View::form) show_form(route, editor.machine());
        const Key close{editor.view() == View::picker ? Key::Code::enter : Key::Code::escape};
        editor.press(close, *diagnostics_);
      }
    } catch (const InputError& stop) {
      if (stop.diagnostic().id == "limit") throw;
      if (!stops_.emplace(stop.diagnostic().location.line, stop.what()).second) return;
      diagnostics_->add(stop.diagnostic()).note({}, "reached by {}", route.words);
    }
  }

  /// Draws the form, and then again with each condition made to pass. `machine` is a copy.
  void show_form(const Route& route, Machine machine) {
    machine.spend_on_whole_state();
    const Form form{machine};
    show_rows(route, form);
    const bool has_stat = machine.state.board.stat(machine.state.run->stat) != nullptr;
    const bool has_record = current_record(machine) != nullptr;
    for (const Instruction& condition : form.instructions()) {
      if (condition.op() != Op::condition) continue;
      const std::tuple attempt{condition.address, has_stat, has_record};
      if (tried_conditions_.contains(attempt)) continue;
      if (!make_condition_pass(machine, condition.field(), condition[Operand::bits])) continue;
      tried_conditions_.insert(attempt);
      show_rows(route, Form{machine});
    }
  }

  void show_rows(const Route& route, const Form& form) {
    const std::span<const FormRow> rows = form.rows();
    for (std::size_t top = 0; top < rows.size(); top += visible_form_rows) {
      const std::size_t known = pictured_.size();
      for (const FormRow& row : rows.subspan(top, std::min(visible_form_rows, rows.size() - top))) {
        pictured_.insert(row.item.address);
      }
      if (pictured_.size() == known) continue;
      Screen screen;
      draw_form(screen, rows, form.focus(), top);
      add_picture(View::form, route, form.instructions().front()[Operand::text], std::move(screen));
    }
  }

  void add_picture(View view, const Route& route, Cell heading, Screen screen) {
    check_limit(pictures_.size() + 1, limits::gallery_pictures,
                Location::in_file(game_->document().name),
                "the gallery has more than the limit of {} pictures");
    const std::string stem = (view == View::menu ? "menu-" : "form-") + file_stem(route.stem);
    // Stems have no dots, so a name with a number cannot equal another picture's name.
    const int number = ++stem_uses_[stem];
    pictures_.push_back({view, number == 1 ? stem + ".png" : fmt::format("{}.{}.png", stem, number),
                         to_utf8(game_->tables().text(heading).value_or("")), route.words,
                         std::move(screen)});
  }

  const Game* game_;
  Diagnostics* diagnostics_;
  Budget budget_;
  std::vector<GalleryPicture> pictures_;
  std::map<std::string, int> stem_uses_;
  std::set<Address> pictured_;
  /// A condition's address, and whether the run had a stat and an XY record, which show more items.
  std::set<std::tuple<Address, bool, bool>> tried_conditions_;
  std::set<std::pair<std::uint32_t, std::string>> stops_;
};

}  // namespace

std::vector<GalleryPicture> collect_gallery(const Game& game, Diagnostics& diagnostics) {
  return GalleryBuilder{game, diagnostics}.collect();
}

}  // namespace edkit::editor
