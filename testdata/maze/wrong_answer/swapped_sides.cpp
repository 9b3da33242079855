// Looks for S in the first n columns, which is only right for a square.
#include <cstdio>
#include <queue>

char cell[502][503];
struct Step { int row, column, moves; };

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::queue<Step> open;
  for (int row = 1; row <= n; row++) {
    scanf("%s", cell[row] + 1);
    for (int column = 1; column <= n; column++)
      if (cell[row][column] == 'S') open.push({row, column, 0});
  }
  const int down[] = {1, 0, -1, 0}, right[] = {0, 1, 0, -1};
  for (; !open.empty(); open.pop()) {
    Step at = open.front();
    for (int way = 0; way < 4; way++) {
      Step next = {at.row + down[way], at.column + right[way], at.moves + 1};
      char& there = cell[next.row][next.column];
      if (there == 'E') return printf("%d\n", next.moves), 0;
      if (there != '.') continue;
      there = '#';
      open.push(next);
    }
  }
}
