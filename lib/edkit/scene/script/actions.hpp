#pragma once

#include <cstddef>

#include "edkit/scene/script/machine.hpp"

/// What the words do that take more than a line in their table.
namespace edkit::scene::action {

void comment(Machine& m);
void string(Machine& m);
void method(Machine& m);
void pass_word(Machine& m);
void constant(Machine& m);

// The values that setters take, each checked against its range.
int pop_length(Machine& m);
int pop_coordinate(Machine& m);
BitmapChoice pop_slot(Machine& m);
/// Warns if the engine's buffer of `room` bytes is too short for the text.
Span fitting(Machine& m, Span text, std::size_t room);

void scene(Machine& m);
void layer(Machine& m);
void open_record(Machine& m);
void tileset(Machine& m);

void load_bitmap(Machine& m);
void load_sample(Machine& m);
void slot(Machine& m);

void prefab(Machine& m);
void end_prefab(Machine& m);
void script(Machine& m);
void like(Machine& m);
void instance(Machine& m);

void bitmap(Machine& m);
void sprite(Machine& m);
void corner(Machine& m);
void at(Machine& m);
void scale(Machine& m);
void angle(Machine& m);
void custom(Machine& m);

}  // namespace edkit::scene::action
