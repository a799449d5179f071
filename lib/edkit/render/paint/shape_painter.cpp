#include "edkit/render/paint/shape_painter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "edkit/render/paint/blit.hpp"

namespace edkit::render {
namespace {

using map::Vector;

// The sizes of Tiled's marks, in halves of a line's width.
constexpr double dot_radius = 4;
constexpr double pin_radius = 10;
constexpr Vector pin_head{0, -20};

/// The outline of a pin: the tip, and then 235 degrees of the head.
std::vector<Vector> pin_outline(Vector tip, double unit) {
  constexpr double sweep = 235;
  constexpr int steps = 20;
  std::vector<Vector> points{tip};
  for (int step = 0; step <= steps; ++step) {
    const auto turn = map::Rotation::by((sweep * step / steps) - (sweep / 2));
    points.push_back(tip + ((pin_head + turn({0, -pin_radius})) * Vector{unit, unit}));
  }
  return points;
}

double bounded(double value) {
  return std::abs(value) <= farthest ? value : floor_within_reach(value);
}

}  // namespace

/// A line with round ends.
struct Stroke {
  Vector from;
  Vector to;
  double radius;

  double distance_to(Vector point) const {
    const auto dot = [](Vector a, Vector b) { return (a.x * b.x) + (a.y * b.y); };
    const Vector along = to - from;
    const double length = dot(along, along);
    const double share = length > 0 ? std::clamp(dot(point - from, along) / length, 0.0, 1.0) : 0;
    const Vector away = point - from - (along * Vector{share, share});
    return std::sqrt(dot(away, away));
  }

  Rect bounds() const {
    const Vector low = lowest(from, to) - Vector{radius, radius};
    const Vector high = highest(from, to) + Vector{radius, radius};
    return Rect::from_edges(floor_within_reach(low.x), floor_within_reach(low.y),
                            -floor_within_reach(-high.x), -floor_within_reach(-high.y));
  }

  /// May also be true of an area that the stroke only comes near.
  bool touches(Rect area) const {
    const Vector half{area.width / 2.0, area.height / 2.0};
    return !intersection(bounds(), area).empty() &&
           distance_to(map::vector_of(area.origin()) + half) < half.x + half.y + radius;
  }
};

/// Strokes, or the inside of a polygon, in one colour.
struct ShapePainter::Coat {
  Rgba color;
  std::vector<Stroke> strokes;
  std::vector<Vector> polygon;

  void paint_strokes(Canvas canvas) const {
    // Where strokes meet, a pixel is covered as far as the nearest stroke covers it.
    std::vector<std::uint8_t> alphas;
    for (const Stroke& stroke : strokes) {
      if (!stroke.touches(canvas.area)) continue;
      alphas.resize(canvas.pixels.size());
      const Rect part = intersection(stroke.bounds(), canvas.area);
      for (int y = part.y; y < part.bottom(); ++y) {
        std::size_t index =
            to_size(((y - canvas.area.y) * canvas.area.width) + part.x - canvas.area.x);
        for (int x = part.x; x < part.right(); ++x, ++index) {
          const double covered = stroke.radius + 0.5 - stroke.distance_to({x + 0.5, y + 0.5});
          if (covered <= 0) continue;
          const auto alpha = std::lround(std::min(covered, 1.0) * color.a);
          alphas[index] = std::max(alphas[index], static_cast<std::uint8_t>(alpha));
        }
      }
    }
    for (std::size_t index = 0; index < alphas.size(); ++index) {
      canvas.pixels[index] =
          image::blend({color.r, color.g, color.b, alphas[index]}, canvas.pixels[index]);
    }
  }

  /// By the even-odd rule. The line covers the edge, which therefore need not be smooth.
  void paint_inside(Canvas canvas) const {
    const Rect area = canvas.area;
    std::vector<int> crossings;
    for (int y = area.y; y < area.bottom(); ++y) {
      const double middle = y + 0.5;
      crossings.clear();
      for (Vector from = polygon.back(); const Vector to : polygon) {
        if ((from.y <= middle) != (to.y <= middle)) {
          const double x = from.x + ((middle - from.y) * (to.x - from.x) / (to.y - from.y));
          crossings.push_back(std::clamp(floor_within_reach(x + 0.5), area.x, area.right()));
        }
        from = to;
      }
      std::ranges::sort(crossings);
      for (std::size_t index = 1; index < crossings.size(); index += 2) {
        const int left = crossings[index - 1];
        for (Rgba& pixel : canvas.run({left, y}, crossings[index] - left)) {
          pixel = image::blend(color, pixel);
        }
      }
    }
  }
};

ShapePainter::~ShapePainter() = default;

ShapePainter::ShapePainter(const map::Shapes& shapes, const std::function<Vector(Vector)>& place,
                           double line_width) {
  for (const map::Shape& shape : shapes) {
    std::vector<Vector> points;
    points.reserve(shape.points.size());
    for (const Vector point : shape.points) {
      const Vector placed = place(point);
      points.push_back({bounded(placed.x), bounded(placed.y)});
    }
    if (!points.empty()) add(shape, std::move(points), line_width / 2);
  }
  for (const Coat& coat : coats_) {
    for (const Stroke& stroke : coat.strokes) bounds_ = enclosing(bounds_, stroke.bounds());
  }
}

void ShapePainter::add(const map::Shape& shape, std::vector<Vector> points, double unit) {
  const Vector first = points.front();
  Coat line{shape.color};
  if (shape.mark == map::Shape::Mark::dot)
    line.strokes.push_back({first, first, dot_radius * unit});
  if (shape.mark == map::Shape::Mark::pin) {
    points = pin_outline(first, unit);
    const Vector head = first + (pin_head * Vector{unit, unit});
    line.strokes.push_back({head, head, ((pin_radius / 3) + 1) * unit});
  }
  for (std::size_t index = 1; index < points.size(); ++index) {
    line.strokes.push_back({points[index - 1], points[index], unit});
  }
  if (shape.is_closed) line.strokes.push_back({points.back(), first, unit});

  Coat& shadow = coats_.emplace_back(Coat{{0, 0, 0, 255}, line.strokes});
  const Vector shift = shape.shadow * Vector{unit, unit};
  for (Stroke& stroke : shadow.strokes)
    stroke = {stroke.from + shift, stroke.to + shift, stroke.radius};
  if (shape.is_closed && shape.is_filled) {
    constexpr std::uint8_t faint = 50;
    coats_.push_back({{shape.color.r, shape.color.g, shape.color.b, faint}, {}, std::move(points)});
  }
  coats_.push_back(std::move(line));
}

std::optional<Rgba> ShapePainter::single_color(Rect area) const {
  // A small shape has few pieces, so the search would cost more than it saves.
  constexpr std::size_t many = 16;
  if (bounds_.size().area() < many * area.size().area()) return std::nullopt;
  const auto touches = [&](const Stroke& stroke) { return stroke.touches(area); };
  for (const Coat& coat : coats_) {
    if (std::ranges::any_of(coat.strokes, touches)) return std::nullopt;
  }
  Rgba color;
  paint({Rect::at(area.origin(), {1, 1}), {&color, 1}});
  return color;
}

void ShapePainter::paint(Canvas canvas) const {
  for (const Coat& coat : coats_) {
    coat.paint_strokes(canvas);
    if (!coat.polygon.empty()) coat.paint_inside(canvas);
  }
}

}  // namespace edkit::render
