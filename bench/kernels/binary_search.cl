// Finds each key in a sorted array, or gives -1.
kernel void binary_search(global const int* sorted, int n, global const int* keys,
                          global int* positions) {
  int key = keys[get_global_id(0)];
  int low = 0, high = n - 1, position = -1;
  while (low <= high) {
    int middle = low + (high - low) / 2;
    if (sorted[middle] == key) {
      position = middle;
      break;
    }
    if (sorted[middle] < key) {
      low = middle + 1;
    } else {
      high = middle - 1;
    }
  }
  positions[get_global_id(0)] = position;
}
