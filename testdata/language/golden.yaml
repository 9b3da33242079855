# At seed 1, the tests of `auto: bounds` and some varied inputs have these digests with any compiler
# and on any machine. A change to them changes every user's generated tests.
sha256: 4f51b96b97c27ea34fe2a277f49271b7c71d4f9fec98dcd515de30574be977ee
varied_sha256: 6439e00e50f82619e70566317537e5cbe3f27ef29fd83e91f1d2b9cea62e05ae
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
