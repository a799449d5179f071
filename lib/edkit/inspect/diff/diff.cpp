#include <algorithm>

#include "edkit/inspect/diff/marks.hpp"
#include "edkit/inspect/diff/steps.hpp"
#include "edkit/inspect/inspect.hpp"
#include "edkit/render/render.hpp"

namespace edkit::inspect {
namespace {

using formats::Entry;

bool has_picture(const formats::Document& document) {
  return !std::holds_alternative<formats::ObjectList>(document) &&
         !std::holds_alternative<formats::World>(document);
}

/// Compares one pair of maps after another, and writes all that was asked for.
class DiffJob {
 public:
  DiffJob(formats::Loader& loader, const DiffOutputs& outputs, Diagnostics& diagnostics)
      : loader_(&loader),
        outputs_(&outputs),
        diagnostics_(&diagnostics),
        maker_{loader, diagnostics},
        art_(loader.images()),
        lines_(outputs.listing ? loader.files().outputs().create({*outputs.listing}) : nullptr) {}

  void add_lone(const Entry& entry, Change change) {
    const std::string_view noun = entry.world ? "world" : "map";
    lines_.add("{} '{}': {}", entry.is_scene() ? "scene" : noun, entry.full_name(),
               name_of(change));
    lines_.take_excerpt();
    ++total_.others;
    reviewed_.push_back({entry.full_name(), change});
  }

  void add_pair(const Entry& before, const Entry& after, std::string_view prefix) {
    Reviewed map{after.full_name()};
    diagnostics_->attempt([&] {
      const auto sides = read_sides(before, after, maker_);
      if (!sides) return;
      Marks marks;
      const bool is_drawn = outputs_->picture || outputs_->review;
      map.found = list_differences(sides->before, sides->after, prefix, art_, lines_,
                                   is_drawn ? &marks : nullptr);
      map.found.others += sides->losses;
      map.change = Change::changed;
      if (outputs_->review && map.found.any()) map.picture = write_both(after, *sides, marks);
      if (outputs_->picture) write_marked(sides->new_document, std::move(marks));
    });
    map.list = lines_.take_excerpt();
    total_ += map.found;
    if (!map.change || map.found.any()) reviewed_.push_back(std::move(map));
  }

  Differences finish() {
    lines_.close();
    if (outputs_->review) {
      loader_->files().outputs().write({*outputs_->review / "summary.md", Naming::derived},
                                       markdown_of(reviewed_));
    }
    return total_;
  }

 private:
  void write_marked(const formats::Document& document, Marks marks) {
    if (!has_picture(document)) {
      throw InputError({}, "no-picture", "this has no picture; compare scenes or maps instead");
    }
    map::Map map = loader_->to_map(document, *diagnostics_);
    if (diagnostics_->has_errors()) return;
    draw_marks(std::move(marks), Side::both, map);
    const auto output = loader_->files().outputs().create({*outputs_->picture});
    render::write_png(std::move(map), {}, {.threads = outputs_->threads}, *output, *diagnostics_);
    output->close();
  }

  /// Returns the picture's path in the review. A map that cannot be drawn gets no picture and only
  /// a warning, since the review is still of use. The warnings of drawing are left to `check`.
  Path write_both(const Entry& entry, const Sides& sides, const Marks& marks) {
    if (!has_picture(sides.old_document) || !has_picture(sides.new_document)) return {};
    Diagnostics found;
    image::Image both;
    found.attempt([&] {
      map::Map before = loader_->to_map(sides.old_document, found);
      map::Map after = loader_->to_map(sides.new_document, found);
      if (!found.has_errors())
        both = before_and_after(std::move(before), std::move(after), marks, found);
    });
    if (found.has_errors()) {
      const Diagnostic* fault = found.first_error();
      diagnostics_->warning(fault->location, "no-picture", "'{}' gets no picture: {}",
                            entry.full_name(), fault->message);
      return {};
    }
    const std::string name = entry.is_scene() ? as_file_name(entry.name) : entry.name;
    Path picture = entry.folder / (name + ".png");
    loader_->files().outputs().write({*outputs_->review / picture, Naming::derived},
                                     render::encode_png(both));
    return picture;
  }

  formats::Loader* loader_;
  const DiffOutputs* outputs_;
  Diagnostics* diagnostics_;
  ContentsMaker maker_;
  ArtComparer art_;
  Lines lines_;
  std::vector<Reviewed> reviewed_;
  Differences total_;
};

}  // namespace

Differences diff(const Path& before, const Path& after, const DiffOutputs& outputs,
                 image::ImageCache& images, formats::Options options, Diagnostics& diagnostics) {
  options.scenes.neighbours = {before, after};
  formats::Loader loader{images, std::move(options)};
  const Pairing pairing =
      pair_inputs(before, after, outputs.picture.has_value(), loader, diagnostics);
  if (pairing.pairs.empty() && !pairing.is_by_name) return {};

  DiffJob job{loader, outputs, diagnostics};
  for (const auto& [old, now] : pairing.pairs) {
    if (!old) {
      job.add_lone(*now, Change::added);
    } else if (!now) {
      job.add_lone(*old, Change::removed);
    } else {
      job.add_pair(*old, *now, pairing.is_by_name ? now->full_name() + ": " : "");
    }
  }
  return job.finish();
}

}  // namespace edkit::inspect
