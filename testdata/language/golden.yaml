# The default suite of this description at seed 1, all inputs in order, has this digest with any
# compiler and on any machine. A change to it changes every user's generated tests.
sha256: 14e14e51fc4361470cadc7484eb334c11f42ab3f6b7eddb59a70b45c59cbfd2f
input:
  - line: {t: 1..4}
  - repeat: t
    do:
      - line: {n: 1..40, m: 0..80, p: {prime: 2..10^18}, x: {decimal: -1..1, places: 3}}
      - a: {array: n, of: -10^18..10^18, distinct: true}
      - s: {string: 1..50, of: a-z}
      - order: {permutation: n}
      - maze: {grid: [n, 5], of: ".#", once: SE, connected: ".SE"}
      - edges: {tree: n, weight: 1..10^9}
      - roads: {graph: [n, m], connected: true}
      - repeat: m
        one_of:
          set: [{line: {k: 1, i: 1..n, v: {digits: 1..30, signed: true}}}]
          ask: [{line: {k: 2, l: 1..n, r: l..n}}]
  - require: sum(n) <= 60
