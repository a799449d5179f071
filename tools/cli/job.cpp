#include "cli/job.hpp"

#include <atomic>
#include <vector>

#include "cli/console.hpp"
#include "edkit/base/parallel.hpp"

namespace edkit::cli {

void Job::for_each(std::size_t count,
                   const std::function<void(std::size_t, Diagnostics&)>& work) const {
  std::vector<Diagnostics> found(count);
  std::atomic<std::size_t> done = 0;
  const auto finish = [&] {
    console_->progress(count, count);
    for (Diagnostics& each : found) diagnostics_->merge(std::move(each));
  };
  try {
    parallel_for(count, threads(), [&](std::size_t index) {
      found[index].attempt([&] { work(index, found[index]); });
      console_->progress(++done, count);
    });
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Job::for_each_output(std::span<const Destination> targets,
                          const std::function<void(std::size_t, Diagnostics&)>& work) {
  for_each(targets.size(), [&](std::size_t index, Diagnostics& found) {
    found.attempt([&] { work(index, found); });
    if (fails(found)) files_->outputs().discard(targets[index].path);
  });
  keep_going();
}

void Job::keep_going() {
  if (options_.keep_going) faults_passed_over_ = faults_in(*diagnostics_);
}

void Job::review_outputs() {
  if (!may_write()) return;
  files_->outputs().review(*diagnostics_);
  keep_going();
}

std::size_t Job::faults_in(const Diagnostics& found) const {
  return found.error_count() + (options_.strict ? found.warning_count() : 0);
}

void Job::print(std::string_view text) const {
  console_->print(text);
}

bool Job::output_is_terminal() const {
  return console_->output_is_terminal();
}

bool Job::output_has_color() const {
  return console_->has_color(Stream::output);
}

void Job::say(std::string_view line) const {
  console_->say(line);
}

void Job::detail(std::string_view line) const {
  console_->detail(line);
}

}  // namespace edkit::cli
