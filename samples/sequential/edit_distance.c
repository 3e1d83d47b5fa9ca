// The cost of turning one text into another. Each row can follow the one above.
#include "common.h"

static int least(int left, int right) { return left < right ? left : right; }

static void compare(int n, const char* from, const char* to, int cost[n + 1][n + 1]) {
  for (int i = 0; i <= n; ++i) cost[i][0] = i;
  for (int j = 0; j <= n; ++j) cost[0][j] = j;
  for (int i = 1; i <= n; ++i) {
    for (int j = 1; j <= n; ++j) {
      const int changed = cost[i - 1][j - 1] + (from[i - 1] != to[j - 1]);
      cost[i][j] = least(changed, 1 + least(cost[i - 1][j], cost[i][j - 1]));
    }
  }
}

int main(int argc, char** argv) {
  const int n = size_from(argc, argv, 2000);
  char text[2 * n];
  for (int i = 0; i < 2 * n; ++i) text[i] = "ACGT"[1U * i * i * 2654435761U >> 30];
  int (*cost)[n + 1] = malloc(sizeof(int[n + 1][n + 1]));
  compare(n, text, text + n, cost);
  printf("distance %d\n", cost[n][n]);
  free(cost);
}
