// An SVG chart with two axes.
#pragma once

#include <functional>

#include "tools/report/html.hpp"

namespace smyle::tools {

class Plot {
 public:
  struct Axis {
    std::string title;
    double most = 0;
    std::function<std::string(double)> label;  // If empty, it counts whole things.
    double least = 0;                          // If above zero, the axis is logarithmic.
  };

  static constexpr double full_width = 1080;
  static constexpr double half_width = 520;

  using Point = std::pair<double, double>;

  Plot(double width, double height, Axis across, Axis up);

  // `style` is a class of page.css, and `tip` shows under the pointer.
  // A name is written only where it has room.
  void box(Point low, Point high, std::string_view style, std::string_view tip,
           std::string_view name = "");
  void dot(Point at, double radius, std::string_view style, std::string_view tip);
  void curve(std::vector<Point> points);  // From left to right.
  void name_point(Point at, std::string_view name);

  Html svg() const;

 private:
  double x(double value) const;
  double y(double value) const;

  double width_;
  double height_;
  Axis across_;
  Axis up_;
  Html marks_;
  Html names_;
  std::vector<std::pair<Point, double>> named_;  // Where each name starts, and its width.
};

}  // namespace smyle::tools
