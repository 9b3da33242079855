// Fault: looks for the highest tile until it finds one, even when both boards are empty.
// Row 5 is the floor.
#include <cstdio>

struct Board {
  bool cell[6][4] = {};
  int score = 0;

  void drop(int type, int left) {
    int right = type == 2 ? left + 1 : left;
    int row = 1;
    while (row < 5 && !cell[row + 1][left] && !cell[row + 1][right]) row++;
    cell[row][left] = true;
    cell[row][right] = true;
    if (type == 3) cell[row - 1][left] = true;
  }

  int tiles_in(int row) const {
    int count = 0;
    for (int column = 0; column < 4; column++) count += cell[row][column];
    return count;
  }

  void remove(int removed) {
    for (int column = 0; column < 4; column++) {
      for (int row = removed; row > 0; row--) cell[row][column] = cell[row - 1][column];
      cell[0][column] = false;
    }
  }

  void play(int type, int left) {
    drop(type, left);
    for (int row = 5; row >= 2; row--) {
      while (tiles_in(row) == 4) {
        remove(row);
        score++;
      }
    }
    while (tiles_in(1) > 0) remove(5);
  }
};

int main() {
  int n;
  if (std::scanf("%d", &n) != 1) return 1;
  Board green, blue;
  for (int move = 0; move < n; move++) {
    int t, x, y;
    if (std::scanf("%d %d %d", &t, &x, &y) != 3) return 1;
    green.play(t, y);
    blue.play(t == 1 ? 1 : 5 - t, x);
  }
  int tiles = 0;
  volatile int top = 0;
  while (green.tiles_in(top) + blue.tiles_in(top) == 0) top = (top + 1) % 6;
  for (int row = top; row < 6; row++) tiles += green.tiles_in(row) + blue.tiles_in(row);
  std::printf("%d\n%d\n", green.score + blue.score, tiles);
}
