#include "edkit/render/paint/mosaic.hpp"

#include <algorithm>
#include <utility>

#include "edkit/base/vectorized.hpp"

namespace edkit::render {
namespace {

using image::floor_div;

constexpr CellId not_met = UINT32_MAX;
/// Tiles on a grid have no turns, which leaves eight ways to flip each.
constexpr std::size_t flips_on_grid = 8;

constexpr std::size_t plain_index(map::Cell cell) {
  return (cell.tile() * flips_on_grid) + (cell.flips() % flips_on_grid);
}

/// The grid of the lowest of the layers that cover most of the picture.
std::optional<Lattice> main_lattice(const Picture& picture) {
  std::optional<Lattice> best;
  double most = 0;
  for (const auto& layer : picture.painter().layers()) {
    const auto* tiles = dynamic_cast<const PlacedTiles*>(layer.get());
    const std::optional<Lattice> lattice = tiles != nullptr ? tiles->lattice() : std::nullopt;
    if (!lattice) continue;
    const double pixels = static_cast<double>(tiles->cells().size().area() * lattice->cell.area());
    const double cover = std::min(pixels, static_cast<double>(picture.area().size().area()));
    if (cover > most) best = lattice;
    most = std::max(most, cover);
  }
  return best;
}

bool suits(const Picture& picture, Size cell, Size zoom) {
  // A narrower cell is too short to be matched, and a larger one is seldom repeated.
  constexpr int narrowest_cell = 4;
  constexpr int largest_cell = 512;
  // These bound the memory for one row of cells, and the depth of a stack.
  constexpr std::size_t largest_row = std::size_t{1} << 24;
  constexpr std::size_t most_layers = 256;
  return cell.width <= largest_cell / zoom.width && cell.height <= largest_cell / zoom.height &&
         cell.width * zoom.width >= narrowest_cell &&
         Size{picture.size().width, cell.height * zoom.height}.area() <= largest_row &&
         picture.painter().layers().size() <= most_layers;
}

/// The lines of a grid from `start` to `end`, with both ends among them.
std::vector<int> edges_between(int start, int end, int first_line, int step) {
  std::vector<int> edges{start};
  for (int line = first_line + step; line < end; line += step) edges.push_back(line);
  edges.push_back(end);
  return edges;
}

/// The columns that hold a tile. Listing them first spares a branch on each cell, which a sparse
/// layer makes hard to predict.
std::span<const std::uint32_t> find_filled(std::span<const map::Cell> row,
                                           std::span<std::uint32_t> storage) {
  std::size_t count = 0;
#pragma GCC unroll 4
  for (std::uint32_t column = 0; column < row.size(); ++column) {
    storage[count] = column;
    count += row[column].empty() ? 0U : 1U;
  }
  return storage.first(count);
}

EDKIT_VECTORIZED std::uint32_t count_changes(std::span<const CellId> row) {
  std::uint32_t changes = 0;
  for (std::size_t i = 1; i < row.size(); ++i) changes += row[i] != row[i - 1] ? 1U : 0U;
  return changes;
}

}  // namespace

std::optional<Mosaic> Mosaic::survey(const Picture& picture, std::size_t budget) {
  const std::optional<Lattice> lattice = main_lattice(picture);
  const std::optional<Size> zoom = picture.zoom();
  if (!lattice || !zoom || !suits(picture, lattice->cell, *zoom)) return std::nullopt;
  Mosaic mosaic{picture, *lattice, *zoom};
  if (!mosaic.walk(budget)) return std::nullopt;
  return mosaic;
}

Mosaic::Mosaic(const Picture& picture, Lattice lattice, Size zoom)
    : picture_(&picture),
      area_(picture.area()),
      lattice_(lattice),
      zoom_(zoom),
      atlas_(lattice.cell) {
  const Size cell = lattice.cell;
  const Point to_area = area_.origin() - lattice.origin;
  lattice_.origin = lattice.origin + Point{floor_div(to_area.x, cell.width) * cell.width,
                                           floor_div(to_area.y, cell.height) * cell.height};
  column_edges_ = edges_between(area_.x, area_.right(), lattice_.origin.x, cell.width);
  row_edges_ = edges_between(area_.y, area_.bottom(), lattice_.origin.y, cell.height);
  painted_.resize(to_size(rows()));
  background_ = atlas_.add(cell, std::vector(cell.area(), picture.background()));

  for (const auto& layer : picture.painter().layers()) {
    const auto* tiles = dynamic_cast<const PlacedTiles*>(layer.get());
    const std::optional<Lattice> own = tiles != nullptr ? tiles->lattice() : std::nullopt;
    const Point shift = own ? own->origin - lattice_.origin : Point{};
    if (own && own->cell == cell && shift.x % cell.width == 0 && shift.y % cell.height == 0 &&
        tiles->stays_in_its_cells()) {
      grid_layers_.push_back({tiles, {shift.x / cell.width, shift.y / cell.height}});
    } else {
      free_layers_.push_back(layer.get());
    }
  }
}

/// Fills `cells` with the stacks in `block`, layer by layer. `stack` puts a map's cell on one.
template <class Self, class Stack>
void Mosaic::stack_layers(Self& self, Rect block, std::vector<CellId>& cells, Stack stack) {
  cells.assign(block.size().area(), self.background_);
  std::vector<map::Cell> tiles;
  std::vector<std::uint32_t> filled(to_size(block.width));
  for (auto& layer : self.grid_layers_) {
    const map::CellSource& source = layer.tiles->cells();
    const Rect part = intersection(block, Rect::at(layer.first, source.size()));
    if (part.empty()) continue;
    tiles.resize(part.size().area());
    source.read(part.moved(Point{} - layer.first), tiles);
    for (int row = 0; row < part.height; ++row) {
      const std::span row_tiles{&tiles[to_size(row * part.width)], to_size(part.width)};
      CellId* const row_cells = &cells[to_size(((part.y - block.y + row) * block.width) + part.x)];
      for (const std::uint32_t column : find_filled(row_tiles, filled)) {
        row_cells[column] = stack(layer, row_cells[column], row_tiles[column]);
      }
    }
  }
}

void Mosaic::read(int first_row, int count, std::vector<CellId>& cells) const {
  stack_layers(*this, {0, first_row, columns(), count}, cells,
               [&](const GridLayer& layer, CellId below, map::Cell tile) {
                 const std::size_t index = plain_index(tile);
                 const CellId top =
                     index < layer.plain_cells.size() ? layer.plain_cells[index] : not_met;
                 return top == not_met ? below : atlas_.find_stack(below, top);
               });
  insert_painted(first_row, cells);
}

bool Mosaic::walk(std::size_t budget) {
  const std::size_t tile_count = picture_->painter().map().tiles.size();
  const auto stack = [&](GridLayer& layer, CellId below, map::Cell tile) {
    const std::size_t index = plain_index(tile);
    if (index >= layer.plain_cells.size() || layer.plain_cells[index] == not_met) [[unlikely]] {
      if (tile.tile() >= tile_count || weight() > budget) return below;
      if (index >= layer.plain_cells.size()) layer.plain_cells.resize(index + 1, not_met);
      layer.plain_cells[index] = add_tile(layer, tile);
    }
    return atlas_.stack(below, layer.plain_cells[index]);
  };

  constexpr int cells_per_block = 4096;
  const int step = std::max(1, cells_per_block / columns());
  std::vector<CellId> cells;
  std::vector<Rgba> storage;
  std::vector<std::uint8_t> is_shown;
  for (int first = 0; first < rows(); first += step) {
    const int count = std::min(step, rows() - first);
    stack_layers(*this, {0, first, columns(), count}, cells, stack);
    for (int row = first; row < first + count && weight() <= budget; ++row) paint_row(row, storage);
    if (weight() > budget) return false;
    insert_painted(first, cells);

    is_shown.resize(atlas_.count());
    for (std::uint8_t* const flags = is_shown.data(); const CellId cell : cells) flags[cell] = 1;
    for (std::size_t start = 0; start < cells.size(); start += to_size(columns())) {
      changes_.push_back(count_changes(std::span{cells}.subspan(start, to_size(columns()))));
    }
  }
  for (CellId cell = 0; cell < is_shown.size(); ++cell) {
    if (is_shown[cell] != 0) shown_.push_back(cell);
  }
  return true;
}

CellId Mosaic::add_tile(const GridLayer& layer, map::Cell cell) {
  std::vector<Rgba> pixels(lattice_.cell.area());
  layer.tiles->stamp(cell, {}).draw({Rect::at({}, lattice_.cell), pixels}, layer.tiles->shade());
  return atlas_.add(lattice_.cell, std::move(pixels));
}

Rect Mosaic::pixels_of(Rect cells) const {
  return Rect::from_edges(column_edges_[to_size(cells.x)], row_edges_[to_size(cells.y)],
                          column_edges_[to_size(cells.right())],
                          row_edges_[to_size(cells.bottom())]);
}

/// A flag for each cell of the row that has to be painted.
std::vector<std::uint8_t> Mosaic::find_touched(int row) const {
  std::vector<std::uint8_t> touched(to_size(columns()));
  for (const int column : {0, columns() - 1}) {
    touched[to_size(column)] = pixels_of({column, row, 1, 1}).size() != lattice_.cell ? 1 : 0;
  }
  const Rect band = pixels_of({0, row, columns(), 1});
  const auto touch = [&](Rect pixels) {
    const Rect part = intersection(pixels, band);
    if (part.empty()) return;
    const auto column_at = [&](int x) { return (x - lattice_.origin.x) / lattice_.cell.width; };
    std::fill(touched.begin() + column_at(part.x),
              touched.begin() + column_at(part.right() - 1) + 1, 1);
  };
  if (band.height != lattice_.cell.height) touch(band);
  for (const PlacedLayer* layer : free_layers_) {
    layer->visit(band, [&](const Stamp& stamp) { touch(stamp.bounds()); });
  }
  return touched;
}

void Mosaic::paint_row(int row, std::vector<Rgba>& storage) {
  // Painting many cells in one go is quicker, as long as their pixels stay in the cache.
  const int longest_run = std::max(1, (1 << 16) / static_cast<int>(lattice_.cell.area()));
  const std::vector<std::uint8_t> touched = find_touched(row);
  for (auto start = std::ranges::find(touched, 1); start != touched.end();) {
    const auto limit = start + std::min<std::ptrdiff_t>(longest_run, touched.end() - start);
    const auto end = std::find(start, limit, 0);
    const Rect run{static_cast<int>(start - touched.begin()), row, static_cast<int>(end - start),
                   1};
    const Canvas canvas = Canvas::in(storage, pixels_of(run));
    picture_->painter().paint(canvas, picture_->background());
    for (int column = run.x; column < run.right(); ++column) {
      const Rect box = pixels_of({column, row, 1, 1});
      painted_[to_size(row)].push_back({column, atlas_.add(box.size(), canvas.copy_of(box))});
    }
    painted_count_ += to_size(run.width);
    start = std::find(end, touched.end(), 1);
  }
}

void Mosaic::insert_painted(int first_row, std::span<CellId> cells) const {
  std::size_t row = to_size(first_row);
  for (std::size_t start = 0; start < cells.size(); start += to_size(columns())) {
    for (const PaintedCell cell : painted_[row++]) cells[start + to_size(cell.column)] = cell.id;
  }
}

std::size_t Mosaic::weight() const {
  std::size_t bytes = atlas_.weight() + (painted_count_ * sizeof(PaintedCell));
  for (const GridLayer& layer : grid_layers_) bytes += layer.plain_cells.size() * sizeof(CellId);
  return bytes;
}

}  // namespace edkit::render
