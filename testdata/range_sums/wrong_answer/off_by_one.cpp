// Never updates the last node of the tree.
#include <cstdio>

const int kMost = 100000;
long long tree[kMost + 1], value[kMost + 1];
int n, q;

void assign(int i, long long v) {
  long long change = v - value[i];
  value[i] = v;
  for (; i < n; i += i & -i) tree[i] += change;
}

long long prefix(int i) {
  long long sum = 0;
  for (; i > 0; i -= i & -i) sum += tree[i];
  return sum;
}

int main() {
  scanf("%d %d", &n, &q);
  for (int i = 1, v; i <= n; i++) {
    scanf("%d", &v);
    assign(i, v);
  }
  while (q--) {
    int type, x, y;
    scanf("%d %d %d", &type, &x, &y);
    if (type == 1) assign(x, y);
    else printf("%lld\n", prefix(y) - prefix(x - 1));
  }
}
