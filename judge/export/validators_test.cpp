// The exported validators are second implementations, which these tests hold equal to ours.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/compare/builtin.h"
#include "core/compare/comparer.h"
#include "core/config/yaml.h"
#include "gen/random/rng.h"
#include "judge/export/comparison.h"
#include "judge/export/input_validator.h"
#include "tests/support/workspace.h"

namespace gauntlet::judge::exporting {
namespace {

using Texts = std::vector<std::string>;

// Mostly edits that keep the layout, since those reach the deeper rules.
std::string damaged(std::string text, gen::Rng& rng) {
  const Texts pieces = {" ", "\n", "\r\n", "\t",           "0",  "1", "-",
                        "+", ".",  "a",    "\xef\xbb\xbf", " 1", "\f"};
  const std::size_t at = rng.below(text.size() + 1);
  const std::size_t other = rng.below(text.size() + 1);
  const std::uint64_t kind = at == text.size() || other == text.size() ? 0 : rng.below(9);
  if (kind == 0) return text.insert(at, pieces[rng.below(pieces.size())]);
  if (kind == 1) return text.erase(at, 1 + rng.below(2));
  if (kind == 2) {
    Texts lines = split(text, '\n');
    std::string& line = lines[rng.below(lines.size())];
    std::string& second = lines[rng.below(lines.size())];
    rng.below(2) == 0 ? line.swap(second) : void(line = second);
    return join(lines, "\n");
  }
  const std::size_t mark = text.find_first_not_of(" \n", at);
  const std::size_t model = text.find_first_not_of(" \n", other);
  if (mark == text.npos || model == text.npos) return text.substr(0, at);
  if (kind == 3) std::swap(text[mark], text[model]);
  if (kind == 4 || kind == 5) text[mark] = text[model];
  if (kind >= 6) text[mark] = static_cast<char>(text[mark] + (rng.below(2) == 0 ? 1 : -1));
  return text;
}

// For each case, whether the Python expression `accepts` holds of `parts`, its texts.
std::string ask_python(const std::string& program, const std::string& accepts,
                       const std::vector<Texts>& cases) {
  std::string input;
  for (const Texts& parts : cases) {
    for (const std::string& part : parts) {
      for (const char c : part) input += fmt::format("{:02x}", static_cast<unsigned char>(c));
      input += ',';
    }
    input += '\n';
  }
  const test::Workspace workspace;
  workspace.write("exported.py", program);
  const test::Ran ran = workspace.run({"python3", "-c", R"(
from exported import *
for line in sys.stdin:
    parts = [bytes.fromhex(part) for part in line.split(",")]
    try: print(int()" + accepts + R"(), end="")
    except ValueError: print("J", end="")
)"},
                                      input);
  EXPECT_EQ(ran.status, 0) << ran;
  return ran.out;
}

Texts descriptions() {
  return split_lines(
      R"yaml([line: {a: -3..3, b: a..a+4, c: [-1, 2..4], d: a*b, p: {prime: 2..60}, u: 0..2^70}]
[line: {x: {decimal: -1.5..2, places: 2}, y: {decimal: 0..x+2, places: 0..3}, w: {word: [add, ad]}, c: {char: a-c}}]
[line: {a: -9..9, b: -3..3}, require: b != 0, line: {q: a/b, r: a%b, p: b^2, g: "gcd(a, b)", m: "if(a < b, abs(a), max(a, 1))"}]
[line: {a: 0..4, b: 0..4, c: 0..4}, require: [a != b or not c, "0 <= min(a, c) < 3", (a and b) + (b or c) < 2]]
[line: {n: 0..4}, line: {s: {string: n, of: a-c}, t: {string: 1..3, of: "01"}, k: 1..2}, line: {u: {string: 0..4, of: "a b"}}]
[line: {s: {string: 1..4, of: a-e, distinct: true}, t: {string: 3, of: a-c, sorted: descending}}, require: "s[1] != 'a'"]
[line: {n: 0..3}, line: {b: {string: 2*n, of: "()[]", balanced: true}}, line: {c: {string: 2..5, of: "()", balanced: true}}]
[line: {a: {digits: 1..2, signed: true}, b: {digits: 1..2, zero: false}, c: {digits: 1, signed: true}}]
[line: {n: 0..4}, line: {a: {array: n, of: 1..6, distinct: true}}, line: {b: {array: n, of: "1..a[i]", index: i}}]
[line: {a: {array: 3, of: 1..5, sorted: true}, k: 1..2}, line: {b: {array: 0..4, of: 1..6, sorted: descending, distinct: true}}]
[line: {n: 21..24}, line: {a: {array: n, of: -3..5}, k: 7..9}, line: {p: {permutation: n, from: 0}}]
[line: {n: 0..3}, line: {p: {permutation: n}}, line: {w: {array: n, of: {string: 1..2, of: ab}, distinct: true}}]
[line: {n: 1..3}, line: {p: {array: n, of: {x: 1..3, y: x..3}}}, line: {q: {array: 0..3, of: {u: 1..2, v: 1..2}, sorted: true}}]
[line: {n: 0..3, m: 0..3}, a: {matrix: [n, m], of: 0..5}, b: {matrix: [n, n], of: 1..3, symmetric: true, diagonal: 0}]
[a: {matrix: [3, 3], of: 1..3, symmetric: true}, b: {matrix: [2, 2], of: {decimal: 0..1, places: 1}}]
[line: {n: 2..4, m: 2..4}, g: {grid: [n, m], of: ".#", once: SE, connected: ".SE"}]
[g: {grid: [5, 5], of: ".#", border: "#", connected: "."}, h: {grid: [2, 2], of: ab, spaced: true}]
[g: {grid: [3, 3], of: RG, empty: ".", gravity: down}, h: {grid: [3, 4], of: ".", border: "*", once: S}]
[line: {n: 1..5}, e: {tree: n}, f: {tree: n, from: 0, ordered: true, weight: 1..3}]
[line: {n: 1..5}, e: {tree: n, directed: true}]
[line: {n: 1..5}, e: {tree: n, format: parents}, f: {tree: n, format: parents, ordered: false, weight: {c: 1..2, d: c..3}}]
[line: {n: 1..5, m: 0..6}, e: {graph: [n, m], connected: true}]
[line: {n: 1..4, m: 0..5}, e: {graph: [n, m], directed: true, acyclic: true}]
[line: {n: 1..4, m: 0..6}, e: {graph: [n, m], directed: true, connected: strong}]
[line: {n: 1..4, m: 0..4}, e: {graph: [n, m], directed: true, connected: rooted, loops: true}]
[line: {n: 1..5, m: 0..4}, e: {graph: [n, m], acyclic: true}, f: {graph: [n, m], simple: false, ordered: true}]
[line: {n: 2..5, m: 0..5}, e: {graph: [n, m], bipartite: true, multi: true}]
[line: {l: 1..3, r: 1..3, m: 0..4}, e: {graph: [l, r, m], weight: 1..2}]
[line: {n: 0..4}, {repeat: n, distinct: true, line: {x: 1..3, y: 1..2}}, {repeat: n, sorted: [u], line: {u: 1..4, v: 1..4}}]
[{repeat: 3, index: i, from: 0, line: {x: 0..i, y: "x[i-1]..3"}}, {repeat: 2, distinct: true, line: {d: {digits: 1, signed: true}}}]
[{repeat: 1..3, until: "0 0", line: {a: 0..2, b: 0..2}}, {repeat: 0..3, until: eof, line: {w: {string: 1..2, of: ab}}}]
[line: {q: 1..5}, {repeat: q, one_of: {push: [line: {t: 1, x: 1..3}, let: {size: size+1}], pop: [require: size > 0, line: {t: 2}, let: {size: size-1}], peek: [line: {t: 3, k: 1..size}]}}]
[{repeat: 3, one_of: {a: [line: {x: 1..2}, line: {y: 5..6}], b: [one_of: {c: [line: {x: 3..4}], d: [line: {x: 3..5, z: 1..2}]}]}}, require: sum(x) <= 9]
[line: {t: 1..3}, {repeat: t, do: [line: {n: 1..4}, line: {a: {array: n, of: -2..3}}, require: sum(a > 0) < 3]}, require: [sum(n) <= 6, a != 0, product(n) <= 6, max(n) >= 2]]
[{repeat: 3, one_of: {a: [line: {t: 0}], b: [line: {t: 1, x: 1..3}], c: [line: {t: 2, x: 4..6}]}}, line: {j: 1..3, y: "x[j]", z: "if(t[1] == 1, b.x[1], 0)"}]
[{repeat: 3, index: i, one_of: {a: [line: {w: {word: [a, b]}, x: 1..2}], b: [line: {w: {word: [c]}, k: 1..i, y: "x[k]"}]}}, line: {c: "w[2] == 'c'", d: "w[1] == w[3]"}]
[line: {n: 1..3}, let: {k: 2*n}, line: {}, line: {s: {string: 1..k, of: ab}}, require: len(s) != 3])yaml");
}

TEST(ExportedValidator, AcceptsExactlyWhatTheDescriptionDoes) {
  gen::Rng rng(1);
  std::map<std::string, gen::Description> groups;
  std::vector<Texts> cases;
  std::string expected;
  Texts texts = descriptions();
  for (const std::string& text :
       split_lines(read_text(test::source_path("testdata/language/features.txt"))))
    texts.push_back(text);
  for (std::size_t number = 0; number < texts.size(); ++number) {
    const gen::Description description(parse_yaml(texts[number], texts[number]), Node::map());
    const gen::Plan plan = description.plan(parse_yaml("count: 1", "recipe"))[0];
    groups.emplace(fmt::format("{:02}", number), description);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const std::string valid = description.generate(plan, seed);
      for (int edit = 0; edit < 40; ++edit) {
        std::string text = edit == 0 ? valid : damaged(valid, rng);
        if (edit > 30) text = damaged(text, rng);
        try {
          expected += description.validate(text) ? '0' : '1';
        } catch (const UserError&) {  // such as a division by zero
          expected += '0';
        }
        cases.push_back({std::to_string(number), text});
      }
    }
  }
  const std::string got = ask_python(
      input_validator(groups),
      "fault_of(parts[1], globals()['description_' + parts[0].decode()]) is None", cases);
  ASSERT_EQ(got.size(), expected.size());
  std::string reported;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (got[i] == expected[i] || reported == cases[i][0]) continue;
    reported = cases[i][0];
    ADD_FAILURE() << texts[std::stoul(reported)] << "\nours: " << expected[i] << "\n"
                  << printable(cases[i][1]);
  }
}

TEST(ExportedComparison, GivesTheVerdictsOfEveryBuiltInChecker) {
  const Texts answers = {"1 2\n3\n",  "12\n",    "-2147483648\n",  "1.000001 0\n1e3\n",
                         "YES\nno\n", "yes",     "a b \n\n c\r\n", "",
                         "\n\n",      "1 \n \n", "1\r2\r"};
  std::vector<Comparison> comparisons = {
      {.absolute_tolerance = 1, .exact_integers = true},
      {.spacing = Comparison::Spacing::kBytes, .ignore_case = true, .skip_output_bom = false}};
  for (const std::string& name : comparison_names()) comparisons.push_back(*named_comparison(name));
  std::erase_if(comparisons, [](const Comparison& comparison) { return comparison.lenient; });
  gen::Rng rng(2);
  MemoryFile answer_file;
  MemoryFile output_file;
  for (std::size_t number = 0; number < comparisons.size(); ++number) {
    const Comparer comparer(comparisons[number]);
    std::vector<Texts> cases;
    std::vector<Verdict> expected;
    for (const std::string& answer : answers) {
      answer_file.assign(answer);
      output_file.assign(answer + " ");
      if (comparer.compare(answer_file.path(), output_file.path()).verdict == Verdict::kJE)
        continue;
      for (int edit = 0; edit < 40; ++edit) {
        const std::string output = damaged(edit < 30 ? answer : damaged(answer, rng), rng);
        output_file.assign(output);
        expected.push_back(comparer.compare(answer_file.path(), output_file.path()).verdict);
        cases.push_back({answer, output});
      }
    }
    const std::string got = ask_python(comparing_program(comparisons[number]),
                                       "COMPARISON.difference(*parts[:2]) is None", cases);
    ASSERT_EQ(got.size(), cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
      ASSERT_EQ(got[i], expected[i] == Verdict::kAC ? '1' : '0')
          << number << testing::PrintToString(cases[i]);
    }
  }
}

}  // namespace
}  // namespace gauntlet::judge::exporting
