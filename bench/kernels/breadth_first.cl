// One step of breadth-first search: each vertex of the frontier marks its unvisited neighbours.
kernel void breadth_first(global const int* edge_starts, global const int* edges,
                          global const int* levels, global uchar* next_frontier, int level,
                          int vertices) {
  int vertex = get_global_id(0);
  if (vertex < vertices && levels[vertex] == level) {
    for (int edge = edge_starts[vertex]; edge < edge_starts[vertex + 1]; edge++) {
      int neighbour = edges[edge];
      if (levels[neighbour] < 0) next_frontier[neighbour] = 1;
    }
  }
}
