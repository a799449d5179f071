#pragma once

namespace edkit::cli {

/// Asks for the first few mebibytes of the heap in huge pages, where the system has them. Faulting
/// them in one small page at a time takes about a tenth of a short run.
void prefer_huge_pages();

}  // namespace edkit::cli
