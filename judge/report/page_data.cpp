#include "judge/report/page_data.h"

#include <unordered_map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "judge/report/summary.h"

namespace gauntlet::judge {
namespace {

using Data = nlohmann::json;

constexpr std::size_t kInputBytesShown = 2000;

void make_printable(Data& data) {
  if (data.is_string()) data = printable(data.get_ref<const std::string&>());
  if (!data.is_structured()) return;
  for (Data& part : data) make_printable(part);
}

// JSON that no text in it can make end its <script>.
std::string script_json(Data data) {
  make_printable(data);
  return replace_all(data.dump(), "<", "\\u003c");
}

// Numbers the different texts.
struct Texts {
  std::size_t number(std::string_view text) {
    const auto [place, is_new] = numbers.try_emplace(text, list.size());
    if (is_new) list.push_back(text);
    return place->second;
  }

  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<std::string_view> list;
};

// An array, one item at a time, so that a large class is never in memory twice.
void write_array(Output& output, const auto& items, const auto& write_item) {
  output << "[";
  for (const auto& item : items) {
    output << (&item == items.data() ? "" : ",");
    write_item(item);
  }
  output << "]";
}

Data facts_of(const Results& results, const SubmissionResult& submission, Texts& texts) {
  Data facts = {{"name", display_name(submission.name, submission.student)},
                {"verdict", to_string(submission.verdict)},
                {"score", score_text(submission.score, results.max_score)},
                {"language", submission.language},
                {"limit", to_milliseconds(submission.limits.time)},
                {"message", submission.message},
                {"remarks", side_notes(submission)},
                {"subtasks", Data::array()},
                {"files", Data::array()}};
  if (has_subtasks(results) && submission.message.empty()) {
    for (std::size_t i = 0; i < submission.groups.size(); ++i) {
      const GroupResult& group = submission.groups[i];
      facts["subtasks"].push_back({group_name(results.groups[i]), to_string(group.verdict),
                                   score_text(group.score, results.groups[i].max_score)});
    }
  }
  for (const SourceFile& file : submission.files) {
    facts["files"].push_back(
        {{"name", file.name}, {"text", texts.number(file.text)}, {"whole", file.is_whole}});
  }
  if (const std::optional<FailingInput>& found = submission.counterexample) {
    facts["counterexample"] = {{"verdict", to_string(found->verdict)},
                               {"message", found->message},
                               {"detail", found->detail},
                               {"input", found->input},
                               {"expected", found->expected ? Data(*found->expected) : Data()},
                               {"output", found->output}};
  }
  return facts;
}

void write_run_data(const Results& results, Texts& texts, Output& output) {
  output << R"({"problem":)" << script_json(results.problem) << R"(,"tests":)";
  write_array(output, results.tests, [&](const TestInfo& test) {
    output << script_json({{"name", test.name},
                           {"group", results.groups[test.group].name},
                           {"input", input_excerpt(test, kInputBytesShown)}});
  });
  write_array(output << R"(,"submissions":)", results.submissions, [&](const auto& submission) {
    std::string facts = script_json(facts_of(results, submission, texts));
    facts.back() = ',';
    write_array(output << "\n"
                       << facts << R"("cells":)",
                submission.tests, [&](const auto& test) {
                  const std::size_t message = texts.number(test.message);
                  output << fmt::format(R"(["{}",{:.1f},{},{},{}])", to_string(test.verdict),
                                        to_milliseconds(test.cpu), test.memory.count >> 10, message,
                                        texts.number(test.detail));
                });
    output << "}";
  });
  output << "}";
}

}  // namespace

void write_page_data(const std::vector<Results>& runs, Output& output) {
  Texts texts;
  output << R"(<script type="application/json" id="data">{"runs":)";
  write_array(output, runs,
              [&](const Results& results) { write_run_data(results, texts, output); });
  write_array(output << R"(,"texts":)", texts.list, [&](std::string_view text) {
    output << "\n" << script_json(text);
  });
  output << "}</script>\n";
}

}  // namespace gauntlet::judge
