#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace edkit {

/// Finds the candidate that a mistyped name most likely meant.
class Suggestion {
 public:
  explicit Suggestion(std::string_view typed);

  void consider(std::string_view candidate);
  /// "; did you mean 'NAME'?" to end a message with, or nothing when no candidate is close.
  std::string hint() const;

 private:
  std::string typed_;
  std::string best_;
  std::size_t distance_to_beat_;
};

template <class Names>
std::string did_you_mean(std::string_view typed, const Names& candidates) {
  Suggestion suggestion{typed};
  for (const auto& candidate : candidates) suggestion.consider(candidate);
  return suggestion.hint();
}

}  // namespace edkit
