// A problem's own programs find what they name around them.
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/problem/programs.h"
#include "tests/languages/builds.h"

namespace gauntlet::test {
namespace {

struct Project {
  std::string name;
  std::string tool;
  std::string main;
  std::map<std::string, std::string> files;  // the program prints 7
};

void PrintTo(const Project& project, std::ostream* out) { *out << project.name; }

class Helpers : public Builds, public testing::WithParamInterface<Project> {};

TEST_P(Helpers, AreFoundForAProblemsOwnProgramAlone) {
  if (!find_on_path(GetParam().tool)) GTEST_SKIP() << GetParam().tool << " is not installed";
  const fs::path root = folder("p", GetParam().files).path;
  const fs::path main = root / GetParam().main;
  write_file(main.parent_path() / ("other" + main.extension().string()), "does not compile (");
  const Source own = own_program(main);
  EXPECT_EQ(trim(outcome(own)), "7");
  EXPECT_EQ(own.helpers.size(), GetParam().files.size() - 1);
  EXPECT_NE(trim(outcome({main})), "7");
}

INSTANTIATE_TEST_SUITE_P(
    Languages, Helpers,
    testing::Values(
        Project{"C",
                "gcc",
                "sol/r.c",
                {{"sol/r.c",
                  "\xef\xbb\xbf#include <stdio.h>\r\n # include\"inc/a.h\"\r\n#include <k.h>\r\n"
                  "int main(void) { printf(\"%d\", a() + K); }"},
                 {"sol/k.h", "#define K 1"},
                 {"sol/inc/a.h", "#include \"../../common/x.c\"\nint a(void) { return x(); }"},
                 {"common/x.c", "int x(void) { return 6; }"}}},
        Project{"Python",
                "python3",
                "r.py",
                {{"r.py",
                  "import os, pkg.m as m\nfrom space import (\n  main,  # one\n  two)\n"
                  "print(m.V + main.V + two.V)"},
                 {"pkg/__init__.py", ""},
                 {"pkg/m.py", "from .sub.deep import V"},
                 {"pkg/sub/deep.py", "from .. import base\nV = base.V"},
                 {"pkg/base.py", "V = 4"},
                 {"space/main.py", "V = 1"},
                 {"space/two.py", "V = 2"}}},
        Project{"PythonPath",
                "python3",
                "sol/r.py",
                {{"sol/r.py",
                  "import os, sys\n"
                  "sys.path.append(os.path.join(os.path.dirname(__file__), '..', 'common'))\n"
                  "import main\nprint(main.V)"},
                 {"common/main.py", "V = 7"}}},
        Project{"JavaScript",
                "node",
                "r.js",
                {{"r.js", "console.log(require('./lib/x'))"},
                 {"lib/x.js", "module.exports = require('../more')"},
                 {"more/index.js", "module.exports = require('./v.json')"},
                 {"more/v.json", "7"}}},
        Project{"Rust",
                "rustc",
                "r.rs",
                {{"r.rs", "mod a;\nfn main() { println!(\"{}\", a::b::V); }"},
                 {"a/mod.rs", "pub mod b;"},
                 {"a/b.rs", "pub const V: i32 = include!(\"v.txt\");"},
                 {"a/v.txt", "7"}}},
        Project{"Go",
                "go",
                "r.go",
                {{"r.go",
                  "package main\nimport (\n\"os\"\n\"course/lib\"\n)\n"
                  "func main() { os.Stdout.WriteString(lib.V) }"},
                 {"go.mod", "module course\n"},
                 {"lib/v.go", "package lib\nconst V = \"7\""}}},
        Project{"Java",
                "javac",
                "R.java",
                {{"R.java",
                  "import util.N;\nclass R { public static void main(String[] a) {"
                  " System.out.print(N.V + Main.V); } }"},
                 {"Main.java",
                  "class Main { static int V = 1; public static void main(String[] a) {} }"},
                 {"util/N.java", "package util; public class N { public static int V = 6; }"}}},
        Project{"Shell",
                "bash",
                "r.sh",
                {{"r.sh", "source \"$(dirname \"$0\")/lib/a.sh\"\n. ./b.sh\necho $((A + B))"},
                 {"lib/a.sh", "A=3"},
                 {"b.sh", "B=4"}}}),
    [](const auto& project) { return project.param.name; });

}  // namespace
}  // namespace gauntlet::test
