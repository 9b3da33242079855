# Each case has an `input` description, and perhaps the recipe of a `group`. With `read`, that text is
# validated; otherwise the group's inputs are generated, and each must validate, begin with `starts`
# and meet the condition `meets`. `says` is part of the message; without it there must be none.

# Expressions
- {input: [line: {a: 2^3^2, b: -2^2, c: -7/2, d: -7%3, e: 1+2*3, f: (1<2)+(2<=1), g: 2e5, h: 010}], starts: "512 -4 -4 2 7 1 200000 10\n"}
- {input: [line: {a: 9007199254740993, b: 1e18, c: 2^64-1, d: -2^63, e: 10^37}], starts: "9007199254740993 1000000000000000000 18446744073709551615 -9223372036854775808 10000000000000000000000000000000000000\n"}
- {input: [line: {a: "gcd(12, 18)", b: "if(0, 1/1, 5)", c: abs(-3), d: 1 < 2 < 2, e: not 0 and 3}], starts: "6 5 3 0 1\n"}
- {input: [line: {w: {word: NO}, s: {string: 2, of: 0}}], starts: "NO 00\n"}
- {input: [n: 1..10^40], says: "{digits: SIZE}"}
- {input: [n: 1..1/0], says: division by zero}
- {input: [n: 1..2n], says: "is an operator such as * missing?"}
- {input: [n: 0.5..2.5], says: "{decimal: 0.5..2.5, places: 1}"}
- {input: [size: 1..5, k: 1..siez], says: "did you mean 'size'?"}
- {input: [max: 1..5], says: "'max' is a word of the language"}
- {input: [lien: {n: 1..5}], says: "did you mean 'line'?"}
- {input: [n: 1..5, requier: n > 2], says: "did you mean 'require'?"}
- {input: [a: {aray: 3, of: 1..5}], says: "did you mean 'array'?"}
- {input: [a: {array: 3, of: 1..i}], says: "index: i"}
- {input: [s: {string: 3, of: a..z}], says: "take a dash: a-z"}
- {input: [{repeat: 3, line: {x: 1..5}}, y: 1..x], says: has many values here}
- {input: [line: {a: {array: 1..3, of: 1..5}, k: 1..2}], says: "nothing can follow 'a'"}
- {input: [line: {s: {string: 2, of: ab}, t: {string: 2, of: ab}}, require: s != t], says: is text}
- {input: [op: [add, del]], says: "{word: [add, del]}"}
- {input: [{until: EOF, line: {x: 1}}], says: write eof}

# Layout
- {input: [n: 0, {repeat: n, line: {x: 1}}, a: {array: n, of: 1..5}, line: {}, z: 9], starts: "0\n\n\n9\n"}
- {input: [line: {n: 0, a: {array: n, of: 1..5}, k: 4}], starts: "0 4\n"}
- {input: [m: {matrix: [2, 0], of: 1..5}, p: {tree: 1, format: parents}, z: 9], starts: "\n\n\n9\n"}

# Empty ranges rule out earlier choices
- {input: [n: 1..3, line: {u: 0..n-1, v: u+1..n-1}], group: {count: 40}, meets: n >= 2 and u < v}
- {input: [n: 1..9, {repeat: 50, line: {u: 1..n, v: 1..n}}, require: u != v], group: {with: {n: min}}, starts: "2\n"}
- {input: [n: 1, {repeat: 9, one_of: {a: [line: {t: 1, u: 2..n}], b: [line: {t: 2}]}}], meets: t == 2}
- {input: [n: 0..9, {repeat: n, line: {x: 5..4}}], starts: "0\n"}
- {input: [n: 1..5, m: 7..n], says: "no input fits: no value is left for m in 7..n"}
- {input: [a: {array: 6, of: 1..5, distinct: true}], says: a has too few different values}
- {input: [g: {graph: [4, 7]}], says: g has no more edges than its vertices allow}
- {input: [a: {array: 5, of: 3..9}, require: sum(a) <= 14], says: "'sum(a) <= 14' cannot be met"}
- {input: [a: {array: 99, of: 1..9}, require: sum(2*a) % 2 == 1], says: "tries: 'sum(2*a) % 2 == 1' cannot be met"}
- {input: [a: {array: 10^12, of: 1..9}], says: a generated input is limited to}

# By construction
- {input: [n: 10^5, a: {array: n, of: 1..n, distinct: true}]}
- {input: [a: {array: 168, of: {prime: 1..1000}, distinct: true, sorted: true}], starts: "2 3 5 7 11 "}
- {input: [{repeat: 10^4, distinct: true, line: {x: 1..100, y: 1..100}}]}
- {input: [{repeat: 4950, distinct: true, sorted: true, line: {x: 1..100, y: x+1..100}}], starts: "1 2\n1 3\n"}
- {input: [{repeat: 256, distinct: true, line: {s: {string: 8, of: ab}}}]}
- {input: [line: {n: 1..300, m: 0..10^5}, g: {graph: [n, m]}], group: {with: {m: max}}, starts: "300 44850\n"}
- {input: [line: {n: 1, m: 0..9}, g: {graph: [n, m], simple: false}], group: {with: {m: max}}, starts: "1 9\n1 1\n"}
- {input: [p: {permutation: 500}, q: {permutation: 500}, require: p != q]}
- {input: [n: 1..1000, s: 1..10^6, a: {array: n, of: 1..1000}, require: sum(a) == s]}
- {input: [k: 0..18, d: {array: k, of: 2..2^18}, require: product(d) <= 2^12, a: {array: product(d), of: 0..9}]}
- {input: [n: 1..50, a: {array: n, of: "a[i-1]+1..100", index: i}]}
- {input: [{repeat: 300, one_of: {stop: [x: 0], go: [x: 0..1, y: 1..9]}}]}
- {input: [t: 1..10^4, {repeat: t, line: {n: 1..1000, m: 1..1000}}, require: sum(n*m) <= 10^5], group: {auto: bounds}}
- {input: [t: 50..100, {repeat: t, line: {n: 1..10^5}}, require: sum(n) <= 10^5], meets: sum(n) > 90000}
- {input: [t: 1..99, {repeat: t, line: {a: {digits: 1..999}, b: {digits: 1..999}}}, require: sum(len(a)) + sum(len(b)) <= 999]}
- {input: [q: 1..999, {repeat: q, one_of: {a: [line: {t: 1, k: 1..999}], b: [line: {t: 2, k: 1..999}]}}, require: sum(k) <= 999]}

# with
- {input: &area [line: {n: 1..10^5, m: 1..10^5}, require: n*m <= 10^6], group: {with: {n: max, m: max}}, starts: "100000 10\n"}
- {input: *area, group: {with: {m: max, n: max}}, starts: "10 100000\n"}
- {input: *area, group: {with: {n: 70, m: max}}, starts: "70 14285\n"}
- {input: *area, group: {with: {n: 10^4, m: 200..300}}, says: "allows 1..10^5, which here is 1..100"}
- {input: *area, group: {with: {nn: 1}}, says: "did you mean"}
- {input: *area, group: {count: 9, with: {m: n}}, meets: n == m}
- {input: *area, group: {count: 9, require: n <= 3 and m > 99990}, meets: n <= 3 and m > 99990}
- {input: *area, group: {require: n > 10^5}, says: "no input meets this 'require'"}
- {input: &tests [t: 1..10^4, {repeat: t, line: {n: 1..2*10^5}}, require: sum(n) <= 2*10^5], group: {with: {n: max}}, starts: "1\n200000\n"}
- {input: *tests, group: {with: {t: max, n: max}}, starts: "10000\n20\n20\n"}
- {input: *tests, group: {with: {t: 4, n: {split: even}}}, starts: "4\n50000\n50000\n50000\n50000\n"}
- {input: *tests, group: {with: {t: 100, n: {split: one}}}, meets: max(n) == 199901}
- {input: *tests, group: {count: 9, require: n <= 5}, meets: n <= 5}
- input: &sums
    - line: {n: 1..1000, q: 1..50}
    - a: {array: n, of: -9..9}
    - repeat: q
      one_of:
        update: [line: {t: 1, i: 1..n, v: -9..9}]
        query: [line: {t: 2, l: 1..n, r: l..n}]
  group: {count: 9, with: {t: 2}}
  meets: t == 2
- {input: *sums, group: {count: 9, with: {i: 990..2000}}, meets: n >= 990}
- {input: *sums, group: {with: {r: max, l: min}}, starts: "1000 ", meets: r - l == 999}
- {input: *sums, group: {with: {q: max, update.t: 1}}, meets: max(t) == 2}
- {input: *sums, group: {with: {update: {weight: 0}}}, meets: t == 2}
- {input: *sums, group: {with: {t: 3}}, says: no feasible value of t}
- {input: *sums, group: {with: {n: 3, q: 1, a: max}}, starts: "3 1\n9 9 9\n"}
- {input: *sums, group: {with: {a: {shape: sortd}}}, says: "did you mean 'sorted'?"}
- {input: *sums, group: {count: 9, require: "abs(a) <= 2 and max(v) < 0"}, meets: -2 <= a <= 2 and v < 0}
- {input: [line: {t: 1..3, x: 0..3-(t==3)}], group: {count: 20, with: {x: max}}, meets: x == 3}
- {input: [a: {array: 3, of: 1..9, distinct: true, sorted: true}], group: {with: {a: max}}, starts: "7 8 9\n"}
- {input: [s: {string: 1..5, of: a-z}], group: {with: {s: {length: max, of: q}}}, starts: "qqqqq\n"}
- {input: [p: {tree: 5, format: parents}], group: {with: {p: {shape: path}}}, starts: "1 2 3 4\n"}
- {input: [g: {graph: [9, 9], weight: 1..99}], group: {with: {g: {weight: 5..6}}}, meets: 5 <= g.weight <= 6}
- {input: [{until: eof, line: {x: 7}}], group: {with: {rows: 2}}, starts: "7\n7\n"}
- {input: [line: {a: 1..100, b: 1..100, c: 1..100}, require: a*a + b*b == c*c], group: {with: {a: max}}, starts: "96 28 100\n"}
- {input: [m: 1..99, {repeat: m, distinct: true, line: {u: 1..5, v: 1..5}, require: u < v}], group: {with: {m: max}}, starts: "10\n"}
- {input: [m: 1..99, {repeat: m, distinct: true, line: {u: 1..5, v: 1..5}, require: u != v}], group: {with: {m: max}}, starts: "20\n"}

# Reading
- {input: *sums, read: "2 1\n1 2\n2 1 2\n", says: valid}
- {input: *sums, read: "2 1\r\n1 2\r\n2 1 2\r\n", says: "1:4: CRLF line ends"}
- {input: *sums, read: "\uFEFF2 1\n1 2\n2 1 2\n", says: "1:1: the file has a byte-order mark"}
- {input: *sums, read: "2 1\n1 2\n2 1 2", says: "the last line has no line feed"}
- {input: *sums, read: "2 1\n1 2 \n2 1 2\n", says: "2:4: white space at the end of the line"}
- {input: *sums, read: "2  1\n", says: "1:3: more than one space"}
- {input: *sums, read: "2\t1\n", says: "1:2: a tab instead of a space"}
- {input: *sums, read: "2 1\n1 2\n2 1 2\n\n", says: "4:1: expected the end of the file, but found an empty line"}
- {input: *sums, read: "02 1\n", says: "1:1: expected an integer for n, but found '02'"}
- {input: *sums, read: "2 1\n1 -0\n", says: "2:3: expected an integer for a[2], but found '-0'"}
- {input: *sums, read: "2 1\n1 +2\n", says: "found '+2'"}
- {input: *sums, read: "1001 1\n", says: "1:1: n = 1001 is above its upper bound 1000"}
- {input: *sums, read: "18446744073709551617 1\n", says: "n = 18446744073709551617 is above"}
- {input: *sums, read: "4 1\n1 2 -10 4\n", says: "2:5: a[3] = -10 is below its lower bound -9"}
- {input: *sums, read: "3 1\n1 2\n", says: "2:4: a ends after 2 values, but needs n = 3"}
- {input: *sums, read: "2 1\n1 2 3\n", says: "expected the end of the line after a[2], but found '3'"}
- {input: *sums, read: "2 1\n1 2\n2 2 1\n", says: "3:5: r = 1 is below its lower bound l = 2"}
- {input: *sums, read: "2 1\n1 2\n3 1 1\n", says: "3:1: no branch fits: as update, t = 3 should be 1; as query"}
- {input: *sums, read: "2 2\n1 2\n2 1 1\n", says: "4:1: expected an integer for t, but found the end of the file"}
- {input: *sums, group: {require: a <= 1}, read: "2 1\n1 2\n2 1 2\n", says: "2:3: at a[2], 'a <= 1' does not hold: a = 2"}
- {input: *tests, read: "2\n200000\n1\n", says: "does not hold: sum(n) = 200001"}
- {input: [a: {array: 4, of: 1..99, distinct: true}], read: "10 2 33 2\n", says: "1:9: a[4] = 2 came before"}
- {input: [a: {array: 3, of: 1..9, sorted: true}], read: "1 5 4\n", says: "1:5: a[3] = 4 follows 5"}
- {input: [p: {permutation: 2, from: 0}], read: "1 2\n", says: "p[1] = 2 is above"}
- {input: [p: {prime: 1..10^19}], read: "3215031751\n", says: is not a prime}
- {input: [x: {decimal: 0..1, places: 2}], read: "0.5\n", says: exactly 2 places}
- {input: [x: {decimal: 0..1, places: 0..2}], read: "1.5\n", says: "x = 1.50 is above its upper bound 1"}
- {input: [x: {digits: 1..5, signed: true}], read: "-0\n", says: x starts with 0}
- {input: [s: {string: 1..2, of: a-c}], read: "abc\n", says: "len(s) = 3 is above its upper bound 2"}
- {input: [s: {string: 3, of: a-c}], read: "abX\n", says: "1:3: expected one of the characters \"abc\" for s[3]"}
- {input: [s: {string: 4, of: "()[]", balanced: true}], read: "([)]\n", says: "1:3: s[3] = ')' closes no bracket"}
- {input: [g: {grid: [2, 2], of: RG, empty: ., gravity: down}], read: "R.\n.G\n", says: "2:1: g[2][1] = '.' is empty below"}
- {input: &maze [g: {grid: [2, 2], of: ".#", once: SE, connected: .SE}], read: "S#\n#E\n", says: g is not connected}
- {input: *maze, read: "S.\n..\n", says: "g has no 'E'"}
- {input: *maze, read: "SE\nS.\n", says: "2:1: g[2][1] = 'S' came before"}
- {input: [e: {tree: 4}], read: "1 2\n2 3\n3 1\n", says: "3:1: the edge 3 1 of e closes a cycle"}
- {input: [e: {tree: 2}], read: "0 1\n", says: "a vertex of e is 0, outside 1..2"}
- {input: [e: {graph: [3, 2]}], read: "1 2\n2 1\n", says: repeats an earlier one}
- {input: [e: {graph: [4, 3], connected: true}], read: "1 2\n2 3\n3 1\n", says: e is not connected}
- {input: [e: {graph: [3, 3], bipartite: true, multi: true}], read: "1 2\n2 3\n3 1\n", says: closes an odd cycle}
- {input: [e: {graph: [3, 3], directed: true, acyclic: true}], read: "1 2\n2 3\n3 1\n", says: e has a cycle}
- {input: [e: {graph: [3, 3], directed: true, connected: strong}], read: "1 2\n2 3\n1 3\n", says: does not reach the first}
- {input: [{repeat: 2, distinct: true, line: {x: 1..2, y: 1..2}}], read: "1 2\n1 2\n", says: "2:1: x = 1, y = 2 came before"}
- {input: [{until: "0 0", line: {x: 0..9, y: 0..9}}], read: "0 1\n", says: "expected the closing line '0 0'"}
- {input: [{repeat: {until: eof}, line: {x: 0..9}}], read: "", says: valid}

# x[i] is row i of the repeat, also in a branch
- {input: &rows [{repeat: 3, one_of: {a: [line: {op: 0}], b: [line: {op: 1, x: 5..9}]}}, line: {y: "x[3]"}], read: "0\n0\n1 7\n7\n", says: valid}
- {input: *rows, read: "1 5\n1 6\n1 7\n5\n", says: "should be x[3] = 7"}
- {input: *rows, read: "1 5\n1 6\n0\n0\n", says: "'x[3]' reads a row whose branch has no such value"}
- {input: *rows, meets: "b.op[3] == 1"}
- {input: [{repeat: 2, one_of: {a: [line: {op: 0}], b: [line: {op: 1, x: 5..9}]}}, line: {y: "if(op[1] == 1, 10/x[1], -1)"}], read: "0\n1 5\n-1\n", says: valid}
- {input: [{repeat: 2, one_of: {a: [line: {op: 0}], b: [line: {op: 1, x: 5..9}]}}, line: {j: 1..2}, require: "10/x[j] < 9"], read: "0\n1 5\n1\n", says: has no such value}
- {input: [{repeat: 2, one_of: {a: [line: {t: 0, x: {decimal: 0..1, places: 1}}], b: [line: {t: 1, x: 5..9}]}}, require: "x[1] + x[2] == 5.5"], read: "1 5\n0 0.5\n", says: valid}
- {input: [{repeat: 2, one_of: {a: [line: {op: {word: push}}], b: [line: {op: {word: pop}}]}}, require: ["op[1] == 'push'", "op[2] == 'pop'"]], starts: "push\npop\n"}
- {input: [{repeat: 3, index: i, from: 0, one_of: {a: [line: {t: 0, x: "x[i-1]+1"}], b: [line: {t: 1, x: 100}]}}], read: "0 1\n1 100\n0 101\n", says: valid}
- {input: [{repeat: 2, index: i, do: [one_of: {a: [line: {t: 0}], b: [one_of: {c: [line: {t: 1, x: 3}], d: [line: {t: 2}]}]}, line: {y: "x[i]"}]}], starts: "1 3\n3\n1 3\n3\n"}
- {input: [{repeat: 2, one_of: {a: [line: {t: 0, x: 1}], b: [line: {t: 1, x: 2}]}}, line: {y: "a.x[2]"}], read: "0 1\n1 2\n2\n", says: has no such value}
