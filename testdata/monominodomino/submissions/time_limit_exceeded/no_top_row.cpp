// Fault: looks for the highest tile until it finds one, even when both boards are empty.
// Each cell holds the number of the piece that covers it. Row 5 is the floor.
#include <cstdio>

struct Board {
  int cell[6][4] = {};
  int score = 0;

  bool free_below(int row, int left, int right) const {
    return row < 5 && cell[row + 1][left] == 0 && cell[row + 1][right] == 0;
  }

  void drop(int id, int type, int left) {
    int right = type == 2 ? left + 1 : left;
    int row = 1;
    while (free_below(row, left, right)) row++;
    cell[row][left] = id;
    cell[row][right] = id;
    if (type == 3) cell[row - 1][left] = id;
  }

  int tiles_in(int row) const {
    int count = 0;
    for (int column = 0; column < 4; column++) {
      if (cell[row][column] != 0) count++;
    }
    return count;
  }

  int clear() {
    int cleared = 0;
    for (int row = 2; row < 6; row++) {
      if (tiles_in(row) < 4) continue;
      for (int column = 0; column < 4; column++) cell[row][column] = 0;
      cleared++;
    }
    return cleared;
  }

  void settle() {
    for (int row = 4; row >= 0; row--) {
      for (int left = 0; left < 4; left++) {
        int id = cell[row][left];
        if (id == 0) continue;
        int right = left < 3 && cell[row][left + 1] == id ? left + 1 : left;
        int rest = row;
        while (free_below(rest, left, right)) rest++;
        cell[row][left] = cell[row][right] = 0;
        cell[rest][left] = cell[rest][right] = id;
        left = right;
      }
    }
  }

  void spill() {
    while (tiles_in(1) > 0) {
      for (int column = 0; column < 4; column++) {
        for (int row = 5; row > 0; row--) cell[row][column] = cell[row - 1][column];
        cell[0][column] = 0;
      }
    }
  }

  void play(int id, int type, int left) {
    drop(id, type, left);
    while (int cleared = clear()) {
      score += cleared;
      settle();
    }
    spill();
  }
};

int main() {
  int n;
  if (std::scanf("%d", &n) != 1) return 1;
  Board green, blue;
  for (int id = 1; id <= n; id++) {
    int t, x, y;
    if (std::scanf("%d %d %d", &t, &x, &y) != 3) return 1;
    green.play(id, t, y);
    blue.play(id, t == 1 ? 1 : 5 - t, x);
  }
  int tiles = 0;
  volatile int top = 0;
  while (green.tiles_in(top) + blue.tiles_in(top) == 0) top = (top + 1) % 6;
  for (int row = top; row < 6; row++) tiles += green.tiles_in(row) + blue.tiles_in(row);
  std::printf("%d\n%d\n", green.score + blue.score, tiles);
}
