#include <set>

#include "edkit/edkit.hpp"

namespace edkit {

std::vector<LintResult> Toolkit::lint(const Inputs& inputs, const LintOptions& options) {
  std::vector<LintResult> results;
  std::set<std::string> seen;
  for (const Path& input : inputs) {
    if (seen.insert(files().identity(input)).second) results.push_back({{}, input});
  }
  attempt([&] {
    for_each(results.size(), [&](std::size_t index, Diagnostics& found) {
      const Path& input = results[index].input;
      results[index] = {lint::review(files(), input, options, found), input};
    });
    if (options.fixing != lint::Fixing::on) return;
    // Apart from the run's other outputs, which an error must still hold back.
    Files repaired = files().aside();
    for (const LintResult& result : results) {
      if (result.repairs > 0 && files().is_file(result.input))
        repaired.outputs().edit(result.input, result.after);
    }
    repaired.outputs().commit();
    files().forget();
  });
  return results;
}

}  // namespace edkit
