#include <unistd.h>

#include <pugixml.hpp>

#include "core/base/process.h"
#include "core/base/text.h"
#include "tests/classroom/classroom.h"

namespace gauntlet::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kUnruly =
    R"(printf '</script><img/src=x>\033[2J\001\377]]>&{{name}}\n')";

class Reports : public Classroom {
 protected:
  // Opens the page in Chromium, and returns what `script` puts into `seen` there.
  nlohmann::json browse(const std::string& page, const std::string& script) {
    write("probe.html", replace_all(read(page), "</body>",
                                    "<script>const seen = {};\n" + script +
                                        "\ndocument.body.replaceChildren('SEEN' + "
                                        "JSON.stringify(seen) + 'SEEN');</script></body>"));
    std::vector<std::string> command = split_words(
        "chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking "
        "--disable-component-update --disable-sync --dump-dom");
    if (::geteuid() == 0) command.emplace_back("--no-sandbox");
    command.push_back("--user-data-dir=" + path("profile").string());
    command.push_back(path("probe.html").string());
    const Ran browser = run(command);
    const std::size_t start = browser.out.find("SEEN{");
    if (start == std::string::npos) return browser.err;
    const std::string text = browser.out.substr(start + 4, browser.out.rfind("SEEN") - start - 4);
    return nlohmann::json::parse(
        replace_all(replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">"), "&amp;", "&"));
  }
};

TEST_F(Reports, ALearnerSeesTheFirstFailureInFull) {
  write("half.sh", kHalf);
  write("broken.c", "int main() { return missing; }");
  judge({"double", "half.sh", "broken.c"});
  EXPECT_THAT(ran.out, ContainsRegex("half.sh +WA +50 +1/2"));
  EXPECT_THAT(ran.out, AllOf(HasSubstr("half.sh: WA on 2\n"), HasSubstr("25"),
                             HasSubstr("input:\n    5\n")));
  EXPECT_THAT(ran.out, HasSubstr("undeclared"));
}

TEST_F(Reports, AClassGetsOneRowEach) {
  for (int i = 1; i <= 6; ++i)
    write("class/s" + std::to_string(i) + ".sh", i <= 4 ? kRight : kHalf);
  judge({"double", "class"});
  EXPECT_THAT(ran.out, ContainsRegex("s6.sh +WA +50 +1/2[^\n]*25"));
  EXPECT_THAT(ran.out, HasSubstr("6 submissions: 4 AC, 2 WA"));
  EXPECT_THAT(ran.out, Not(HasSubstr("input:")));
}

TEST_F(Reports, JsonCanGoToStandardOutput) {
  write("half.sh", kHalf);
  const nlohmann::json report =
      nlohmann::json::parse(run({"judge", "double", "half.sh", "--json", "-"}).out);
  EXPECT_EQ(report["format"], 1);
  EXPECT_EQ(report["max_score"], 100);
  for (const char* key :
       {"name", "verdict", "cpu_ms", "wall_ms", "memory_kib", "cached", "message"}) {
    EXPECT_TRUE(report["submissions"][0]["tests"][1].contains(key)) << key;
  }
}

TEST_F(Reports, AReportThatCannotBeWrittenStopsTheRunBeforeItStarts) {
  write("a.sh", kRight);
  write("book.csv", "username,grade\na,\n");
  for (const char* options :
       {"--csv double", "--html a.sh/report.html", "--junit a.sh", "--feedback a.sh",
        "--csv x --html x", "--gradebook book.csv", "--gradebook book.csv --csv book.csv",
        "--gradebook missing.csv --csv x"}) {
    ran = run(split_words(std::string("judge double a.sh ") + options));
    EXPECT_EQ(ran.status, 2) << options << ran;
    EXPECT_EQ(ran.out, "");
  }
  EXPECT_EQ(read("a.sh"), kRight);
}

TEST_F(Reports, NamesAndOutputStayText) {
  write("class/=1+1,\"<b>\x1b[31m.sh", kUnruly);
  write("class/@a.sh", std::string(kUnruly) + " >&2; exit 1");
  write("class/b.pdf", "");
  judge({"double", "class", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html", "--feedback",
         "notes"});
  for (const std::string& text : {ran.out, ran.err, read("r.csv"), read("r.xml"), read("r.html")}) {
    EXPECT_EQ(text.find_first_of("\x1b\x01\xff"), std::string::npos) << text;
  }
  EXPECT_THAT(read("r.csv"), AllOf(HasSubstr("\n\"'=1+1,\"\"<b>"), HasSubstr("\n'@a.sh,")));
  EXPECT_THAT(read("r.html"), AllOf(Not(HasSubstr("<img")), Not(HasSubstr("<b>\\x1b"))));
  EXPECT_EQ(list_folder(path("notes")).size(), 3);

  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file(path("r.xml").c_str()));
  EXPECT_EQ(xml.child("testsuites").attribute("tests").as_int(), 5);
  EXPECT_EQ(xml.select_nodes("//testcase/failure").size(), 5);
  EXPECT_THAT(xml.select_node("//failure[@type='RE']").node().text().get(),
              HasSubstr("</script><img"));
}

TEST_F(Reports, FeedbackRevealsOnlyPublicGroups) {
  write("open/1.in", "111\n");
  write("open/1.ans", "222\n");
  write("closed/secretname.in", "31337\n");
  write("closed/secretname.ans", "62674\n");
  write("p.yaml",
        "tests:\n  sample: {files: open, public: true}\n  secretgroup: {files: closed}\n");
  write("class/echo.sh", "cat");
  write("class/crash.sh", "cat >&2; exit 1");
  EXPECT_THAT(judge({"p.yaml", "class", "--feedback", "notes"}),
              ElementsAre("crash.sh RE", "echo.sh WA"));
  for (const char* name : {"notes/echo.sh.txt", "notes/crash.sh.txt"}) {
    EXPECT_THAT(read(name), AllOf(HasSubstr("sample/1"), HasSubstr("111"),
                                  HasSubstr("Hidden tests: 0 of 1 passed")));
    EXPECT_THAT(read(name), Not(ContainsRegex("31337|62674|secret")));
  }
}

TEST_F(Reports, AJudgeErrorIsNobodysZero) {
  write("class/student1_101_1_a.sh", kHalf);
  write("class/student2_102_2_a.hs", "main = return ()");
  write("book.csv", "Student,ID,Section,Double (9)\nPoints Possible,,,10\na,101,A,\nb,102,A,\n");
  judge({"double", "class", "--gradebook", "book.csv", "--csv", "upload.csv"});
  EXPECT_GE(ran.status, 2);
  EXPECT_TRUE(row(1)["score"].is_null());
  EXPECT_THAT(read("upload.csv"), HasSubstr("a,101,A,5\nb,102,A,\n"));
}

TEST_F(Reports, ThePageWorksInABrowser) {
  if (!find_on_path("chromium")) GTEST_SKIP() << "chromium is not installed";
  write("class/a <img src=x>.sh", kUnruly);
  write("class/b.sh", kHalf);
  write("class/c.sh", kRight);
  write("class/d.sh", std::string(kHalf) + "# the same mistake\n");
  judge({"double", "class", "--html", "r.html"});
  const nlohmann::json seen = browse("r.html", R"js(
    const all = selector => [...document.querySelectorAll(selector)];
    const names = () => all("#standings tbody tr:not([hidden])").map(row => row.cells[0].textContent[0]).join("");
    const score = all("#standings th").find(heading => heading.textContent === "Score");
    seen.orders = [names(), (score.click(), names()), (score.click(), names())];
    const filter = document.getElementById("filter");
    filter.value = "C.SH";
    filter.dispatchEvent(new Event("input"));
    seen.filtered = names();
    seen.clusters = all("section .cluster").map(node => [...node.querySelectorAll("button")].map(b => b.textContent[0]).join(""));
    const canvas = document.querySelector("canvas"), box = canvas.getBoundingClientRect();
    seen.painted = canvas.getContext("2d").getImageData(180, 25, 1, 1).data[3] > 0;
    canvas.dispatchEvent(new MouseEvent("click", {clientX: box.left + 180, clientY: box.top + 25}));
    seen.details = document.querySelector("dialog[open]").textContent;
    seen.foreign = all("img, [src], [href]").length;)js");
  ASSERT_TRUE(seen.is_object()) << seen;
  EXPECT_EQ(seen["orders"], nlohmann::json({"abcd", "cbda", "abdc"}));
  EXPECT_EQ(seen["filtered"], "c");
  EXPECT_EQ(seen["clusters"], nlohmann::json({"bd", "a"}));
  EXPECT_EQ(seen["painted"], true);
  EXPECT_THAT(seen["details"].get<std::string>(),
              AllOf(HasSubstr("a <img src=x>.sh"), HasSubstr("</script><img/src=x>")));
  EXPECT_EQ(seen["foreign"], 0);
}

}  // namespace
}  // namespace gauntlet::test
