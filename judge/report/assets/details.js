"use strict";

// A submission's details. Whatever comes from it enters the page as a text node, never as markup.

const {runs, texts} = JSON.parse(document.getElementById("data").textContent);
const dialog = document.getElementById("details");

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function outcome(submission, column) {
  const [verdict, ms, kib, message, detail] = submission.cells[column];
  const usage = verdict === "SKIP" ? "not run" : `${ms} ms of ${submission.limit} ms, ${(kib / 1024).toFixed(1)} MiB`;
  return {verdict, usage, message: texts[message], detail: texts[detail]};
}

const linesOf = text => text.replace(/\n$/, "").split("\n");
const inWords = verdict => document.querySelector(`[data-verdict=${verdict}]`)?.dataset.words ?? "";
const badge = verdict => Object.assign(element("span", `verdict ${verdict}`, verdict), {title: inWords(verdict)});
const block = (title, text) => element("div", "", element("small", "", title), element("pre", "", text || "(nothing)"));

// A diff's marks become a margin, where a minus cannot be taken for a number's sign.
function diff(text) {
  const kinds = {"- ": "expected", "+ ": "got", "  ": "same"};
  const lines = linesOf(text);
  const start = lines.findIndex((line, i) => line === "--- expected" && lines[i + 1] === "+++ got");
  let inDiff = false;
  return element("pre", "", ...lines.flatMap((line, i) => {
    if (start >= 0 && (i === start || i === start + 1)) return (inDiff = true, []);
    const kind = inDiff && kinds[line.slice(0, 2)];
    inDiff = Boolean(kind);
    return kind ? element("span", `line ${kind}`, line.slice(2)) : line + "\n";
  }));
}

function testDetails(submission, test, column, open) {
  const {verdict, usage, message, detail} = outcome(submission, column);
  const node = element("details", "cluster", element(
      "summary", "", badge(verdict), " ", element("b", "", test.name), " ", message, element("small", "", usage)));
  if (detail) node.append(diff(detail));
  if (test.input) node.append(block("Input", test.input));
  node.open = open;
  return node;
}

// The chosen test, then the failures, then the rest.
function testList(run, submission, chosen) {
  const rank = column => column === chosen ? 0 : ["AC", "SKIP"].includes(submission.cells[column][0]) ? 2 : 1;
  return [...run.tests.keys()].sort((a, b) => rank(a) - rank(b)).map((column, place) =>
      testDetails(submission, run.tests[column], column, place === 0 && rank(column) < 2));
}

function counterexample({verdict, message, detail, input, expected, output}) {
  return element(
      "div", "counterexample", element("h3", "", "A small input that it fails"), element("p", "", badge(verdict), " ", message),
      element("div", "columns", block("Input", input), expected === null ? "" : block("Expected output", expected),
              block("Actual output", output)),
      detail && diff(detail));
}

function listing({name, text, whole}) {
  const code = element("pre", "code");
  for (const line of linesOf(texts[text])) code.append(element("span", "line", line + "\n"));
  const note = whole ? "" : texts[text] ? "Only its start is shown." : "It is too large, or not text.";
  return element("div", "", element("h3", "", name), element("small", "", note), texts[text] && code);
}

function showDetails(run, submission, chosen) {
  const {name, verdict, score, language, message, remarks, subtasks, files} = submission;
  const close = element("button", "", "Close");
  close.addEventListener("click", () => dialog.close());
  const facts = [run.problem, inWords(verdict), score && `score ${score}`, language, ...remarks];
  dialog.replaceChildren(
      element("div", "bar", element("h2", "", name, " ", badge(verdict)), close),
      element("p", "quiet", facts.filter(Boolean).join(" · ")),
      element("p", "subtasks", ...subtasks.map(([group, own, points]) => element("span", "", badge(own), ` ${group} ${points} `))),
      element("div", "panes",
              element("div", "failures", submission.counterexample ? counterexample(submission.counterexample) : "",
                      ...(message ? [element("pre", "", message)] : testList(run, submission, chosen))),
              files.length ? element("div", "source", ...files.map(listing)) : ""));
  dialog.showModal();
  dialog.scrollTop = 0;
}

document.addEventListener("click", event => {
  const link = event.target.closest("button[data-run]")?.dataset;
  if (link) showDetails(runs[link.run], runs[link.run].submissions[link.index]);
});
