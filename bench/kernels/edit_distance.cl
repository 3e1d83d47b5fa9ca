// The edit distance from a pattern to each of many words of different lengths, with one row of the
// table in a private array.
#define MAX_LENGTH 32

kernel void edit_distance(global const char* words, global const int* lengths,
                          constant char* pattern, int pattern_length, global int* distances) {
  int id = get_global_id(0);
  global const char* word = words + id * MAX_LENGTH;
  int row[MAX_LENGTH + 1];
  for (int j = 0; j <= pattern_length; j++) row[j] = j;

  for (int i = 1; i <= lengths[id]; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= pattern_length; j++) {
      int above = row[j];
      if (word[i - 1] == pattern[j - 1]) {
        row[j] = diagonal;
      } else {
        row[j] = 1 + min(diagonal, min(above, row[j - 1]));
      }
      diagonal = above;
    }
  }
  distances[id] = row[pattern_length];
}
