// The HTML report, in Chromium.

#include <unistd.h>

#include <fmt/core.h>

#include "core/base/process.h"
#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

constexpr std::string_view kProbeTools = R"js(
  const seen = {};
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const words = node => node.textContent.trim().replace(/\s+/g, " ");
  const textsOf = (selector, root) => all(selector, root).map(words);
  const shownRows = () => all("#standings tbody tr:not([hidden])");
  const filter = text => {
    const field = Object.assign(document.getElementById("filter"), {value: text});
    field.dispatchEvent(new Event("input"));
    return shownRows().map(row => row.cells[0].firstChild.textContent);
  };
  const openRow = name => {
    document.querySelector("dialog").close();
    shownRows().find(row => row.textContent.includes(name)).querySelector("button").click();
    return document.querySelector("dialog[open]");
  };
  const onScreen = node => {
    const box = node.getBoundingClientRect();
    return box.width > 0 && box.left >= 0 && box.right <= innerWidth;
  };
)js";

class Page : public Classroom {
 protected:
  void SetUp() override {
    if (!find_on_path("chromium")) GTEST_SKIP() << "chromium is not installed";
  }

  // What `script` puts into `seen` on r.html, which must be the same on a desk and on a phone. The
  // page lies in a frame, as Chromium's own window cannot be as narrow as that.
  json browse(const std::string& script, const std::string& option = "") {
    const std::string page = replace_all(
        read("r.html"), "</body>",
        fmt::format("<script>{{ {} try {{ {} }} catch (error) {{ seen.error = error.stack; }} "
                    "parent.report(innerWidth, seen); }}</script></body>",
                    kProbeTools, script));
    const std::string quoted = replace_all(replace_all(page, "&", "&amp;"), "\"", "&quot;");
    write("probe.html", fmt::format(R"html(<!DOCTYPE html><meta charset="utf-8"><body><script>
      const widths = {{}};
      function report(width, seen) {{ widths[width] = seen; }}
      onload = () => document.body.replaceChildren("SEEN" + JSON.stringify(widths) + "SEEN");
      </script><iframe width="1280" height="800" srcdoc="{0}"></iframe>
      <iframe width="375" height="667" srcdoc="{0}"></iframe>)html",
                                    quoted));
    std::vector<std::string> command = split_words(
        "chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update --disable-sync --dump-dom " +
        option);
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    command.push_back("--user-data-dir=" + path("profile").string());
    command.push_back(path("probe.html").string());
    const Ran browser = run(command);
    const std::size_t start = browser.out.find("SEEN{");
    if (start == std::string::npos) throw std::runtime_error(browser.err);
    const std::string text = browser.out.substr(start + 4, browser.out.rfind("SEEN") - start - 4);
    const json widths = json::parse(
        replace_all(replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&"));
    EXPECT_EQ(widths.at("375"), widths.at("1280"));
    EXPECT_EQ(widths.at("375").value("error", ""), "");
    return widths.at("375");
  }
};

TEST_F(Page, SortsDrawsAndKeepsTextAsText) {
  write("class/a <img src=x>.sh", kUnruly);
  write("class/b.sh", kHalf);
  write("class/c.sh", kRight);
  write("class/d.sh", std::string(kHalf) + "# the same mistake\n");
  judge({"double", "class", "--html", "r.html"});
  json seen = browse(R"js(
    const names = () => shownRows().map(row => row.cells[0].textContent[0]).join("");
    const score = all("#standings th")[1];
    seen.orders = [names(), (score.click(), names()), (score.click(), names())];
    const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
    const red = (x, y) => canvas.getContext("2d").getImageData(x, y, 1, 1).data[0] > 128;
    seen.red = [0, 1, 2, 3].map(y => +red(0, y) + red(1, y));
    canvas.dispatchEvent(new MouseEvent("click", {clientX: box.left + 5, clientY: box.top + 5}));
    seen.failures = words(document.querySelector("dialog[open] .failures .got"));
    seen.source = document.querySelector("dialog[open] .code").textContent;
    seen.foreign = all("img, [src], [href]").length;
    seen.legend = textsOf("#legend > span");)js");
  EXPECT_EQ(seen["orders"], json({"abcd", "cbda", "abdc"}));
  EXPECT_EQ(seen["red"], json({2, 1, 1, 0}));
  EXPECT_THAT(seen.value("failures", ""), HasSubstr("</script><img/src=x>"));
  EXPECT_EQ(seen["source"], std::string(kUnruly) + "\n");
  EXPECT_EQ(seen["foreign"], 0);
  EXPECT_EQ(seen["legend"], json({"AC accepted", "WA wrong answer"}));
}

TEST_F(Page, GroupsOnlyThoseWhoShareAMistake) {
  for (int i = 1; i <= 5; ++i) write(fmt::format("class/own{}.sh", i), fmt::format("echo 7{}", i));
  for (int i = 1; i <= 3; ++i)
    write(fmt::format("class/half{}.sh", i), fmt::format("{}#{}", kHalf, i));
  write("class/ce1.c", "int main() { return missing; }");
  write("class/ce2.c", "\n\nint main(void) {\n  return missing + 1;\n}");
  write("class/ce3.c", "int main() { return 0 }");
  write("class/re1.py", "print(1 // 0)");
  write("class/re2.py", "x = 0\nprint(2 // x)");
  write("class/re3.py", "print([][0])");
  write("class/signal1.sh", "kill -SEGV $$");
  write("class/signal2.sh", "read n; kill -SEGV $$");
  judge({"double", "class", "--html", "r.html"});
  EXPECT_EQ(
      browse(
          R"js(seen.groups = all(".mistakes .cluster").map(node => textsOf("button", node).join());)js")
          ["groups"],
      json({"half1.sh,half2.sh,half3.sh", "ce1.c,ce2.c", "re1.py,re2.py"}));
}

TEST_F(Page, CountsThoseWhoHandInSomeOfTheProblems) {
  write("hw.yaml",
        "problems:\n  - {problem: double, name: a, match: 'a.*', points: 35}\n"
        "  - {problem: double, name: b, match: 'b.*', points: 65}\n");
  for (const char* file : {"s1/a", "s2/a", "s3/a", "s4/a", "s4/b", "s5/b"}) {
    write(fmt::format("class/{}.sh", file), kRight);
  }
  write("roster.csv", "username\ns1\ns2\ns3\ns4\ns5\ns6\n");
  judge({"hw.yaml", "class", "--roster", "roster.csv", "--html", "r.html", "--csv", "r.csv"});
  EXPECT_THAT(ran.out, HasSubstr("6 submissions: 1 AC, 4 PART, 1 SKIP"));
  EXPECT_THAT(read("r.csv"), HasSubstr(",PART,65,"));
  EXPECT_EQ(results["totals"][0]["verdict"], "PART");
  json seen = browse(R"js(
    seen.tiles = textsOf(".tile");
    seen.headings = textsOf("#standings th");
    seen.total = onScreen(shownRows()[0].cells[1]);)js");
  EXPECT_EQ(seen["tiles"], json({"1accepted", "4accepted, but incomplete", "1nothing handed in",
                                 "35/100median score"}));
  EXPECT_EQ(seen["headings"], json({"Name", "Total of 100", "a of 35", "b of 65"}));
  EXPECT_EQ(seen["total"], true);
}

TEST_F(Page, ShowsAFailureWholeAtAnyWidth) {
  std::string input;
  for (int line = 1; line <= 20; ++line) input += fmt::format("{}\n", 1000 + line);
  write("copy/1.in", input);
  write("copy/1.ans", replace_all(input, "1018", "4000000000"));
  write("class/a_very_long_name_of_a_file_that_a_course_system_made_up_123456_7890123.sh",
        "sed 's/1017/   1017/; s/1018/-294967296/'");
  write("class/returns.sh", "sed s/1018/4000000000/; exit 1");
  judge({"copy", "class", "--html", "r.html"});
  EXPECT_THAT(ran.out, AllOf(HasSubstr("\n         1017\n"), HasSubstr("    1020\n")));
  json seen = browse(R"js(
    seen.table = [...shownRows()[0].cells].slice(0, 2).map(onScreen);
    seen.fits = document.documentElement.scrollWidth <= innerWidth;
    const details = openRow("a_very");
    const lines = all(".failures .line", details);
    seen.diff = lines.map(line => line.textContent);
    seen.readable = lines.every(line => {
      const range = new Range();
      range.selectNodeContents(line);
      const box = range.getBoundingClientRect();
      return onScreen(range) && box.height < 20 && box.right <= line.parentNode.getBoundingClientRect().right;
    });
    seen.input = all(".failures pre", details).at(-1).textContent + "\n";
    const [failures, source] = all(".panes > *", details).map(pane => pane.getBoundingClientRect());
    seen.beside = (source.top === failures.top) === (innerWidth > 375);
    seen.returned = [".expected", ".got"].map(kind => textsOf(kind, openRow("returns"))[0]);)js");
  EXPECT_EQ(seen["table"], json({true, true}));
  EXPECT_EQ(seen["diff"], json({"   1017", "4000000000", "-294967296"}));
  EXPECT_EQ(seen["input"], input);
  for (const char* key : {"fits", "readable", "beside"}) EXPECT_EQ(seen[key], true) << key;
  EXPECT_EQ(seen["returned"], json({"1001", "1001"}));
}

TEST_F(Page, NamesStudentsAndScoresSubtasks) {
  for (const int n : {2, 5}) {
    write(fmt::format("g{}/1.in", n), fmt::format("{}\n", n));
    write(fmt::format("g{}/1.ans", n), fmt::format("{}\n", 2 * n));
  }
  write("p.yaml", "tests:\n  easy: {files: g2, points: 20}\n  hard: {files: g5, points: 30}\n");
  write("class/u1.sh", kHalf);
  write("class/u2.sh", kHalf);
  write("class/Jose\xcc\x81.sh", kRight);
  write("roster.csv", "username,name\nu1,Student One\nu2,Student Two\n");
  judge({"p.yaml", "class", "--roster", "roster.csv", "--html", "r.html"});
  json seen = browse(R"js(
    seen.headings = textsOf("#standings th").slice(1, 5);
    seen.cells = textsOf("td", shownRows()[1]).slice(1, 5);
    const details = openRow("u1.sh");
    seen.subtasks = textsOf(".subtasks > span", details);
    seen.named = [".mistakes button", ".map .rows div", "dialog h2"].map(
        selector => textsOf(selector)[0].startsWith("Student One"));
    seen.found = ["Jos\u00e9", "JOS\u00c9 ", " jose", "two student", "nobody"].map(text => filter(text).length);
    seen.message = [words(unmatched), (filter(""), words(unmatched))];)js");
  EXPECT_EQ(seen["headings"], json({"Score of 50", "Verdict", "easy of 20", "hard of 30"}));
  EXPECT_EQ(seen["cells"], json({"20", "WA", "20", "0"}));
  EXPECT_EQ(seen["subtasks"], json({"AC easy 20/20", "WA hard 0/30"}));
  EXPECT_EQ(seen["named"], json({true, true, true}));
  EXPECT_EQ(seen["found"], json({1, 1, 1, 1, 0}));
  EXPECT_EQ(seen["message"], json({"No row matches “nobody”.", ""}));
}

TEST_F(Page, KeepsBadgesReadableAndTheFocusInSight) {
  for (int i = 1; i <= 40; ++i) write(fmt::format("class/s{}.sh", i), kRight);
  judge({"double", "class", "--html", "r.html"});
  for (const int scheme : {0, 1}) {
    json seen = browse(R"js(
      const light = colour => colour.match(/\d+/g).slice(0, 3).map(value => value / 255)
          .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4)
          .reduce((sum, value, i) => sum + value * [0.2126, 0.7152, 0.0722][i], 0.05);
      seen.dark = light(getComputedStyle(document.body).color) > 0.5;
      seen.faint = "AC WA TLE MLE OLE RE CE JE SKIP".split(" ").filter(verdict => {
        const style = getComputedStyle(document.body.appendChild(badge(verdict)));
        const ratio = light(style.color) / light(style.backgroundColor);
        return Math.max(ratio, 1 / ratio) < 4.5;
      });
      const heading = document.querySelector("#standings th");
      seen.covered = all("#standings tbody button").reverse().filter(button => {
        button.focus();
        return button.getBoundingClientRect().top < heading.getBoundingClientRect().bottom;
      }).length;)js",
                       fmt::format("--blink-settings=preferredColorScheme={}", scheme));
    EXPECT_EQ(seen, json({{"dark", scheme == 0}, {"faint", json::array()}, {"covered", 0}}));
  }
}

TEST_F(Page, TellsOfOverridesAndNearMissesAsTheFeedbackDoes) {
  write("class/asks.sh", "echo 'Enter a number:'; " + std::string(kRight));
  write("class/ill.sh", kWrong);
  write("class/mended.sh", kHalf);
  write("overrides.csv",
        "student,score,reason\nill.sh,EX,In hospital\nmended.sh,80,Right <idea>\n");
  judge({"double", "class", "--overrides", "overrides.csv", "--html", "r.html", "--feedback",
         "notes"});
  json seen = browse(R"js(
    seen.notice = textsOf(".notice").join();
    seen.notes = textsOf("#standings td small");
    seen.median = textsOf(".tile b").at(-1);)js");
  EXPECT_THAT(seen.value("notice", ""), HasSubstr("--checker lenient"));
  EXPECT_EQ(seen["median"], "40/100");
  const std::vector<std::pair<std::string, std::string>> notes = {
      {"asks", "failed only on prompts"},
      {"ill", "In hospital"},
      {"mended", "(Right <idea>); the tests gave 50"}};
  for (std::size_t i = 0; i < notes.size(); ++i) {
    EXPECT_THAT(seen["notes"].at(i).get<std::string>(), HasSubstr(notes[i].second));
    EXPECT_THAT(read("notes/" + notes[i].first + ".sh.txt"), HasSubstr(notes[i].second));
  }
}

TEST_F(Page, ShowsCounterexamplesAndWhoIsWronglyAccepted) {
  write("right.sh", kRight);
  write("p.yaml", "input: [line: {n: 0..99}]\nsolution: right.sh\ntests: {own: {files: double}}\n");
  write("class/half.sh", kHalf);
  write("class/lucky.sh", "read n; echo $((n < 6 ? 2 * n : 0))");
  judge({"p.yaml", "class", "--html", "r.html", "--counterexamples"});
  json seen = browse(R"js(
    seen.wrong = textsOf(".wrong button");
    const blocks = all(".counterexample pre", openRow("half"));
    seen.shown = blocks.map(words);
    seen.visible = blocks.every(onScreen);)js");
  EXPECT_EQ(seen["wrong"], json({"lucky.sh"}));
  EXPECT_EQ(seen["shown"], json({"1", "2", "1"}));
  EXPECT_EQ(seen["visible"], true);
}

}  // namespace
}  // namespace gauntlet::test
