// Fault: counts each group as a link, though groups that pop together are one.
// Row 11 is the floor.
#include <cstdio>
#include <cstring>

char field[12][7];
bool seen[12][6];
int group_rows[72], group_columns[72], group_size;

void gather(int row, int column, char colour) {
  if (row < 0 || row > 11 || column < 0 || column > 5) return;
  if (seen[row][column] || field[row][column] != colour) return;
  seen[row][column] = true;
  group_rows[group_size] = row;
  group_columns[group_size] = column;
  group_size++;
  gather(row - 1, column, colour);
  gather(row + 1, column, colour);
  gather(row, column - 1, colour);
  gather(row, column + 1, colour);
}

int pop() {
  int popped = 0;
  std::memset(seen, 0, sizeof seen);
  for (int row = 0; row < 12; row++) {
    for (int column = 0; column < 6; column++) {
      if (field[row][column] == '.') continue;
      group_size = 0;
      gather(row, column, field[row][column]);
      if (group_size < 4) continue;
      popped++;
      for (int i = 0; i < group_size; i++) field[group_rows[i]][group_columns[i]] = '.';
    }
  }
  return popped;
}

void fall() {
  for (int column = 0; column < 6; column++) {
    int rest = 11;
    for (int row = 11; row >= 0; row--) {
      char puyo = field[row][column];
      if (puyo == '.') continue;
      field[row][column] = '.';
      field[rest][column] = puyo;
      rest--;
    }
  }
}

int main() {
  for (int row = 0; row < 12; row++) {
    if (std::scanf("%6s", field[row]) != 1) return 1;
  }
  int links = 0;
  while (int groups = pop()) {
    fall();
    links += groups;
  }
  std::printf("%d\n", links);
}
