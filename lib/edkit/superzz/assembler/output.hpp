#pragma once

#include "edkit/base/bytes.hpp"
#include "edkit/superzz/assembler/assembler.hpp"

namespace edkit::assembler {

/// The lump file that the engine imports. `options` are those of the assembly: with `list_names`
/// the file has a DEBUG lump, and with `editor` the editor's two.
Bytes lumps_of(const Assembly& assembly, const Options& options);

}  // namespace edkit::assembler
