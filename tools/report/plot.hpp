// An SVG chart with two linear axes that start at zero.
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
  };

  using Point = std::pair<double, double>;

  Plot(double width, double height, Axis across, Axis up);

  // `style` is a class of page.css, and `tip` shows under the pointer.
  void box(Point low, Point high, std::string_view style, std::string_view tip);
  void dot(Point at, double radius, std::string_view style, std::string_view tip);
  void curve(const std::vector<Point>& points);

  Html svg() const;

 private:
  double x(double value) const;
  double y(double value) const;

  double width_;
  double height_;
  Axis across_;
  Axis up_;
  Html marks_;
};

}  // namespace smyle::tools
