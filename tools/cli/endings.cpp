#include "cli/endings.hpp"

#include <algorithm>
#include <array>

#include "cli/usage_error.hpp"
#include "edkit/formats/endings.hpp"

namespace edkit::cli {
namespace {

/// Besides those of sources.
constexpr std::array format_endings{".tga", ".tif",  ".tiff", ".svg", ".avif", ".jxl",
                                    ".qoi", ".ico",  ".dds",  ".ppm", ".psd",  ".pdf",
                                    ".mp4", ".webm", ".toml", ".csv", ".xlsx", ".html",
                                    ".js",  ".h",    ".hpp",  ".zip", ".gz"};

}  // namespace

void check_ending(const Path& output, std::initializer_list<std::string_view> endings,
                  const Files& files) {
  const auto ends_in = [&](std::string_view ending) { return output.ends_with(ending); };
  if (std::ranges::any_of(endings, ends_in)) return;
  const formats::FormatEnding* source = formats::source_ending_of(output);
  if (source != nullptr && !source->is_shared && files.is_file(output)) {
    throw InputError({}, "output-clash",
                     "the output '{}' would replace a source file; give it another name",
                     output.string());
  }
  if (formats::ending_of(output) == Ending::other && std::ranges::none_of(format_endings, ends_in))
    return;
  throw UsageError(
      "the ending of '{}' names a format that this command does not write; call it '{}'",
      output.string(), output.with_extension(*endings.begin()).string());
}

}  // namespace edkit::cli
