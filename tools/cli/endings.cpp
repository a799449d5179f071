#include "cli/endings.hpp"

#include <algorithm>
#include <array>

#include "cli/usage_error.hpp"

namespace edkit::cli {
namespace {

/// Besides those of sources.
constexpr std::array format_endings{
    ".png", ".apng", ".gif",  ".jpg",  ".jpeg", ".webp", ".bmp", ".pcx", ".tga",
    ".tif", ".tiff", ".svg",  ".avif", ".jxl",  ".qoi",  ".ico", ".dds", ".ppm",
    ".psd", ".pdf",  ".mp4",  ".webm", ".json", ".yaml", ".yml", ".xml", ".toml",
    ".csv", ".xlsx", ".html", ".lua",  ".js",   ".h",    ".hpp", ".zip", ".gz"};

}  // namespace

void check_ending(const Path& output, std::initializer_list<std::string_view> endings,
                  const Files& files) {
  const auto ends_in = [&](std::string_view ending) { return output.ends_with(ending); };
  if (std::ranges::any_of(endings, ends_in)) return;
  const bool is_named_as_source = has_source_ending(output);
  if (is_named_as_source && files.is_file(output)) throw would_replace_source(output);
  if (!is_named_as_source && std::ranges::none_of(format_endings, ends_in)) return;
  throw UsageError(
      "the ending of '{}' names a format that this command does not write; call it '{}'",
      output.string(), output.with_extension(*endings.begin()).string());
}

}  // namespace edkit::cli
