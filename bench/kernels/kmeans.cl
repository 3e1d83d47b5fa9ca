// Assigns each point to the nearest centre, and counts each centre's points with atomics.
kernel void kmeans(global const float* points, global const float* centres, global int* nearest,
                   global int* members, int centre_count, int dimensions) {
  int point = get_global_id(0);
  float best_distance = MAXFLOAT;
  int best = 0;
  for (int centre = 0; centre < centre_count; centre++) {
    float squared = 0.0f;
    for (int d = 0; d < dimensions; d++) {
      float gap = points[point * dimensions + d] - centres[centre * dimensions + d];
      squared += gap * gap;
    }
    if (squared < best_distance) {
      best_distance = squared;
      best = centre;
    }
  }
  nearest[point] = best;
  atomic_inc(&members[best]);
}
