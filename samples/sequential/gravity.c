// Bodies that attract each other: structures, a pure function and <math.h>.
#include <math.h>

#include "common.h"

struct Body {
  double x, y, mass;
};
struct Pull {
  double x, y;
};

static double inverse_cube(double x, double y) {
  const double square = x * x + y * y + 1e-3;
  return 1 / (square * sqrt(square));
}

static void advance(int n, struct Body bodies[n], struct Pull pulls[n]) {
  for (int i = 0; i < n; ++i) {
    struct Pull pull = {0, 0};
    for (int j = 0; j < n; ++j) {
      const double x = bodies[j].x - bodies[i].x;
      const double y = bodies[j].y - bodies[i].y;
      const double strength = bodies[j].mass * inverse_cube(x, y);
      pull.x += strength * x;
      pull.y += strength * y;
    }
    pulls[i] = pull;
  }
  for (int i = 0; i < n; ++i) {
    bodies[i].x += 1e-6 * pulls[i].x;
    bodies[i].y += 1e-6 * pulls[i].y;
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 200);
  struct Body* bodies = made_up(3 * n, 1);
  struct Pull pulls[n];
  for (int step = 0; step < 3; ++step) advance(n, bodies, pulls);
  print_checksum("bodies", bodies, n * sizeof *bodies);
}
