#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "edkit/superzz/editor/dialogs/dialog.hpp"
#include "edkit/superzz/editor/state.hpp"

namespace edkit::editor {

/// Any key closes a menu, and chooses the first item that has that key.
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
