#include "edkit/superzz/editor/targets.hpp"

#include <bit>

#include "edkit/superzz/editor/placement.hpp"

namespace edkit::editor {
namespace {

using tables::Owner;
using tables::Target;

/// Calls `use` with the integer that holds the target, if the target exists.
template <class Use>
void with_storage(Machine& machine, Which which, const Use& use) {
  State& state = machine.state;
  Stat* stat = state.board.stat(state.run->stat);
  XyRecord* record = which.owner() == Owner::record ? current_record(machine) : nullptr;
  if (which.owner() == Owner::stat && stat == nullptr) return;
  if (which.owner() == Owner::record && record == nullptr) return;

  switch (which.target()) {
    case Target::parameter: use(state.run->parameter); break;
    case Target::speed: use(stat->speed); break;
    case Target::misc: use(stat->misc[which.minor() - 1]); break;
    case Target::delay: use(record->delay); break;
    case Target::instruction_pointer: use(record->pointer); break;
    case Target::record_flags: use(record->flags); break;
    case Target::board_flags: use(state.board.flags); break;
    case Target::user_data: use(state.board.user_data); break;
    case Target::screen: use(state.board.screen); break;
    case Target::exit: use(state.board.exits[which.minor() % state.board.exits.size()]); break;
    case Target::overlay_kind: use(state.overlay_brush.kind); break;
    case Target::overlay_color: use(state.overlay_brush.color); break;
    case Target::overlay_parameter: use(state.overlay_brush.parameter); break;
    case Target::overlay_stat: use(state.overlay_brush.stat); break;
    case Target::in_register: use(state.registers[which.minor()]); break;
    case Target::invalid: break;
  }
}

/// The bits of `kept` stay as they are.
void overwrite(Machine& machine, Which which, std::uint32_t value, std::uint32_t kept) {
  with_storage(machine, which, [&]<class Storage>(Storage& storage) {
    storage = static_cast<Storage>((static_cast<std::uint32_t>(storage) & kept) | (value & ~kept));
  });
  if (which.owner() == Owner::record) machine.state.run->remembered = *current_record(machine);
}

bool is_record_flags(Which which) {
  return which.target() == Target::record_flags;
}

std::optional<std::uint32_t> read_target(Machine& machine, Which which) {
  std::optional<std::uint32_t> value;
  with_storage(machine, which, [&](auto storage) { value = static_cast<std::uint32_t>(storage); });
  if (value && is_record_flags(which)) *value &= which.storage_bits();
  return value;
}

}  // namespace

XyRecord* current_record(Machine& machine) {
  const std::optional<RecordKey>& key = machine.state.run->record;
  return key ? find_record(machine, key->stat, Layer::main, key->position) : nullptr;
}

void write_target(Machine& machine, Which which, std::uint32_t value) {
  overwrite(machine, which, value, is_record_flags(which) ? XyRecord::OnLayer::mask : 0);
}

std::optional<std::uint32_t> read_field(Machine& machine, Which which) {
  const auto storage = read_target(machine, which);
  return storage ? std::optional{which.read(*storage)} : std::nullopt;
}

void store_field(Machine& machine, Which which, std::uint32_t value) {
  const auto storage = read_target(machine, which);
  if (!storage || !which.form_can_store()) return;
  overwrite(machine, which, which.stored(*storage, value),
            is_record_flags(which) ? ~which.storage_bits() : 0);
}

bool make_condition_pass(Machine& machine, Which which, Cell bits) {
  const auto storage = read_target(machine, which);
  const Cell passing = possible_values(which, bits);
  if (!storage || passing == 0) return false;
  const auto lowest = static_cast<std::uint32_t>(std::countr_zero(passing));
  write_target(machine, which, which.stored(*storage, lowest));
  return true;
}

}  // namespace edkit::editor
