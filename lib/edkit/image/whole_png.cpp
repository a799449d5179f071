#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <new>
#include <optional>
#include <tuple>
#include <unordered_map>

#include "edkit/image/png_writer.hpp"

namespace edkit::image {
namespace {

/// One way to store an image's pixels.
struct Samples {
  PngFormat format;
  std::vector<Rgba> palette;
  /// Each row starts on a whole byte.
  Bytes rows;
  /// If not empty, the samples of the one colour that is clear.
  Bytes clear;
};

/// Empty if the image has more than 256 colours.
std::optional<Samples> as_indices(const Image& image) {
  std::unordered_map<std::uint32_t, std::size_t> indices;
  std::vector<Rgba> palette;
  for (const Rgba pixel : image.pixels()) {
    if (indices.try_emplace(word_of(pixel)).second) palette.push_back(pixel);
    if (palette.size() > 256) return std::nullopt;
  }
  // The file needs no alphas for the opaque colours at the end.
  std::ranges::sort(palette, {},
                    [](Rgba each) { return std::tuple{each.a, each.r, each.g, each.b}; });
  for (std::size_t i = 0; i < palette.size(); ++i) indices[word_of(palette[i])] = i;
  std::uint8_t depth = 1;
  while (palette.size() > std::size_t{1} << depth) depth *= 2;
  Bytes rows;
  for (int y = 0; y < image.height(); ++y) {
    for (int free_bits = 0; const Rgba pixel : image.row(y)) {
      if (free_bits == 0) rows.push_back(0);
      free_bits = (free_bits + 8 - depth) % 8;
      rows.back() |= static_cast<std::uint8_t>(indices[word_of(pixel)] << free_bits);
    }
  }
  return Samples{{depth, PngFormat::indexed}, std::move(palette), std::move(rows)};
}

/// With only the channels that the image needs.
Samples as_channels(const Image& image) {
  const auto is_colored = [](Rgba pixel) { return pixel.r != pixel.g || pixel.g != pixel.b; };
  const bool has_color = std::ranges::any_of(image.pixels(), is_colored);
  // Clear pixels are black, so black can stand for them unless it also shows.
  const auto needs_alpha = [](Rgba pixel) {
    return pixel.a != (pixel.r + pixel.g + pixel.b == 0 ? 0 : 255);
  };
  const bool is_opaque = coverage_of(image.pixels()).is_opaque();
  const bool has_alpha = !is_opaque && std::ranges::any_of(image.pixels(), needs_alpha);
  Samples samples;
  if (!is_opaque && !has_alpha) samples.clear.resize(has_color ? 6 : 2);
  if (has_color) samples.format.color_type |= PngFormat::color;
  if (has_alpha) samples.format.color_type |= PngFormat::alpha;
  for (const Rgba pixel : image.pixels()) {
    samples.rows.push_back(pixel.r);
    if (has_color) append(samples.rows, std::array{pixel.g, pixel.b});
    if (has_alpha) samples.rows.push_back(pixel.a);
  }
  return samples;
}

Bytes unfiltered_rows(Size size, ByteView rows) {
  const auto height = static_cast<std::size_t>(size.height);
  const std::size_t row_size = rows.size() / height;
  Bytes scanlines;
  scanlines.reserve(rows.size() + height);
  for (; !rows.empty(); rows = rows.subspan(row_size)) {
    scanlines.push_back(0);
    append(scanlines, rows.first(row_size));
  }
  return scanlines;
}

/// What each of PNG's five filters expects of a byte.
std::array<int, 5> predictions(int left, int above, int corner) {
  const auto distance = [&](int value) { return std::abs(left + above - corner - value); };
  return {0, left, above, (left + above) / 2,
          std::ranges::min({left, above, corner}, {}, distance)};
}

/// Each row gets the filter that leaves the smallest differences, as PNG's specification advises.
Bytes filtered_rows(Size size, ByteView rows) {
  const std::size_t length = rows.size() / static_cast<std::size_t>(size.height);
  const std::size_t step = std::max<std::size_t>(1, length / static_cast<std::size_t>(size.width));
  Bytes filtered;
  std::array<Bytes, 5> trials;
  trials.fill(Bytes(length));
  for (std::size_t start = 0; start < rows.size(); start += length) {
    std::array<std::uint64_t, 5> costs{};
    for (std::size_t x = 0, at = start; x < length; ++x, ++at) {
      const auto expected =
          predictions(x >= step ? rows[at - step] : 0, start > 0 ? rows[at - length] : 0,
                      x >= step && start > 0 ? rows[at - length - step] : 0);
      for (std::size_t filter = 0; filter < trials.size(); ++filter) {
        const auto difference = static_cast<std::uint8_t>(rows[at] - expected[filter]);
        trials[filter][x] = difference;
        costs[filter] += static_cast<unsigned>(std::min<int>(difference, 256 - difference));
      }
    }
    const auto best = static_cast<std::uint8_t>(std::ranges::min_element(costs) - costs.begin());
    filtered.push_back(best);
    append(filtered, trials[best]);
  }
  return filtered;
}

/// A zlib stream, at one of libdeflate's levels.
Bytes deflated(ByteView bytes, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater{
      libdeflate_alloc_compressor(level), libdeflate_free_compressor};
  if (!deflater) throw std::bad_alloc{};
  Bytes packed(libdeflate_zlib_compress_bound(deflater.get(), bytes.size()));
  packed.resize(libdeflate_zlib_compress(deflater.get(), bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  return packed;
}

/// zlib beats libdeflate only on small pictures and on pictures that repeat much. On any other, it
/// would take most of the time.
bool zlib_may_win(std::uint64_t pixel_bytes, std::uint64_t file_bytes) {
  return pixel_bytes <= 65536 || pixel_bytes > 16 * file_bytes;
}

Bytes deflated_by_zlib(ByteView bytes, int strategy) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, MAX_WBITS, 8, strategy) != Z_OK)
    throw std::bad_alloc{};
  Bytes packed(deflateBound(&stream, static_cast<uLong>(bytes.size())));
  stream.next_in = const_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Bytes file_of(Size size, const Samples& samples, ByteView stream) {
  MemoryOutput file;
  PngWriter writer{size, samples.format, samples.palette, file};
  if (!samples.clear.empty()) writer.write_chunk("tRNS", {samples.clear});
  writer.write_chunk("IDAT", {stream});
  writer.finish();
  return std::move(file.bytes);
}

}  // namespace

Bytes encode_png(const Image& image) {
  const std::span<const Rgba> pixels = image.pixels();
  return encode_png(image.size(),
                    {reinterpret_cast<const std::uint8_t*>(pixels.data()), pixels.size_bytes()},
                    {});
}

Bytes encode_png(Size size, ByteView pixels, std::span<const Rgba> palette) {
  // Pixel art gains little from a filter.
  constexpr int level = 2;
  const PngFormat format = PngFormat::of(palette.empty() ? sizeof(Rgba) : 1);
  return file_of(size, {format, {palette.begin(), palette.end()}},
                 deflated(unfiltered_rows(size, pixels), level));
}

Bytes encode_small_png(const Image& image) {
  std::vector<Samples> ways{as_channels(image)};
  if (auto indexed = as_indices(image)) ways.push_back(std::move(*indexed));
  Bytes best;
  const auto offer = [&](const Samples& way, const Bytes& stream) {
    const Bytes file = file_of(image.size(), way, stream);
    if (best.empty() || file.size() < best.size()) best = file;
    return file.size();
  };
  // A quick level ranks the ways, and only those near the best get the slow compressors.
  constexpr int quick_level = 6;
  constexpr int slow_level = 10;
  std::vector<std::tuple<std::size_t, const Samples*, Bytes>> trials;
  for (const Samples& way : ways) {
    for (const auto filter : {unfiltered_rows, filtered_rows}) {
      Bytes scanlines = filter(image.size(), way.rows);
      const std::size_t size = offer(way, deflated(scanlines, quick_level));
      trials.emplace_back(size, &way, std::move(scanlines));
    }
  }
  const std::size_t close = best.size() + (best.size() / 10) + 200;
  for (const auto& [size, way, scanlines] : trials) {
    if (size > close) continue;
    offer(*way, deflated(scanlines, slow_level));
    if (!zlib_may_win(image.size().area() * sizeof(Rgba), size)) continue;
    for (const int strategy : {Z_DEFAULT_STRATEGY, Z_FILTERED, Z_RLE})
      offer(*way, deflated_by_zlib(scanlines, strategy));
  }
  return best;
}

}  // namespace edkit::image
