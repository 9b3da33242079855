// Fault: replays the game from the start after every move, which takes quadratic time.
// Row 5 is the floor.
#include <cstdio>
#include <vector>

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

struct Move {
  int t, x, y;
};

int main() {
  int n;
  if (std::scanf("%d", &n) != 1) return 1;
  std::vector<Move> moves;
  Board green, blue;
  while (n-- > 0) {
    Move next;
    if (std::scanf("%d %d %d", &next.t, &next.x, &next.y) != 3) return 1;
    moves.push_back(next);
    green = blue = Board();
    for (int i = 0; i < (int)moves.size(); i++) {
      auto [t, x, y] = moves[i];
      green.play(t, y);
      blue.play(t == 1 ? 1 : 5 - t, x);
    }
  }
  int tiles = 0;
  for (int row = 2; row < 6; row++) tiles += green.tiles_in(row) + blue.tiles_in(row);
  std::printf("%d\n%d\n", green.score + blue.score, tiles);
}
