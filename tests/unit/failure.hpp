#pragma once

#include "edkit/base/diagnostics.hpp"

namespace edkit::test {

/// The diagnostic of the `Failure` that `action` throws; its id is empty if it throws none.
template <class Action>
Diagnostic failure_of(Action action) {
  try {
    action();
  } catch (const Failure& failure) {
    return failure.diagnostic();
  }
  return {};
}

}  // namespace edkit::test
