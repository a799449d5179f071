#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

struct MenuContents {
  /// Headings and items, or one immediate command. None if the key has no menu.
  std::vector<Instruction> entries;
  /// No `ED 2` follows, so the editor would hang. `entries` stop where the code does.
  bool endless = false;
};

/// The menu of `ED1 number`.
MenuContents read_menu(const tables::Tables& tables, unsigned number);

/// Any key closes it, and the first item that has the key is chosen.
class Menu final : public Dialog {
 public:
  Menu(Machine& machine, std::vector<Instruction> entries,
       std::function<void(const Instruction&)> choose)
      : machine_(&machine), entries_(std::move(entries)), choose_(std::move(choose)) {}

  View view() const override { return View::menu; }
  Then press(const Key& key) override;
  void draw(Screen& screen) const override;

 private:
  Machine* machine_;
  std::vector<Instruction> entries_;
  std::function<void(const Instruction&)> choose_;
};

}  // namespace edkit::editor
