"use strict";

// Whatever comes from a submission enters the page as a text node, never as markup.

const {runs, texts} = JSON.parse(document.getElementById("data").textContent);
const tip = document.getElementById("tip");
const dialog = document.getElementById("details");

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function outcome(submission, column) {
  const [verdict, ms, kib, message, detail] = submission.cells[column];
  return {verdict, ms, kib, message: texts[message], detail: texts[detail]};
}

const isFailure = verdict => verdict !== "AC" && verdict !== "SKIP";
const badge = verdict => element("span", `verdict ${verdict}`, verdict);

function usage(submission, {verdict, ms, kib}) {
  if (verdict === "SKIP") return "not run";
  return `${ms} ms of ${submission.limit} ms, ${(kib / 1024).toFixed(1)} MiB`;
}

// A diff's marks become a margin, where a minus cannot be taken for a number's sign.
function diff(text) {
  const lines = text.replace(/\n$/, "").split("\n");
  if (lines[0] !== "--- expected") return element("pre", "", text);
  const kinds = {"-": "expected", "+": "got", " ": "same"};
  return element("pre", "", ...lines.slice(2).map(line =>
      element("span", kinds[line[0]] ?? "same", (kinds[line[0]] ? line.slice(1) : line) + "\n")));
}

function testDetails(submission, test, column, open) {
  const result = outcome(submission, column);
  const node = element("details", "cluster", element(
      "summary", "", badge(result.verdict), " ", element("b", "", test.name), " ", result.message, " ",
      element("span", "quiet usage", usage(submission, result))));
  if (result.detail) node.append(diff(result.detail));
  if (test.input) node.append(element("p", "quiet", "Input"), element("pre", "", test.input));
  node.open = open;
  return node;
}

// Shows a submission's failures, then its other tests. The chosen test comes first.
function showDetails(run, submission, chosen) {
  const close = element("button", "", "Close");
  close.addEventListener("click", () => dialog.close());
  const facts = [run.problem, submission.language, submission.score && `score ${submission.score}`];
  dialog.replaceChildren(element(
      "div", "bar", element("h2", "", submission.name, " ", badge(submission.verdict)),
      element("span", "quiet", facts.filter(Boolean).join(" · ")), close));
  if (submission.message) {
    dialog.append(element("pre", "", submission.message));
  } else {
    const rank = column => column === chosen ? 0 : isFailure(submission.cells[column][0]) ? 1 : 2;
    const columns = [...run.tests.keys()].sort((a, b) => rank(a) - rank(b));
    dialog.append(...columns.map((column, place) =>
        testDetails(submission, run.tests[column], column, place === 0 && rank(column) < 2)));
  }
  tip.hidden = true;
  dialog.showModal();
  dialog.scrollTop = 0;
}

function shadeOf(submission, [verdict, ms], byTime) {
  if (verdict === "SKIP") return {tone: submission.message ? submission.verdict : "SKIP", alpha: 0.35};
  if (!byTime) return {tone: verdict, alpha: verdict === "AC" ? 0.35 : 0.9};
  const share = verdict === "TLE" ? 1 : Math.floor(50 * ms / submission.limit) / 50;
  return {tone: share >= 1 ? "WA" : share >= 0.5 ? "TLE" : "link", alpha: Math.min(1, 0.08 + 1.5 * share)};
}

// Rows are submissions, the worst first, with like failures side by side; columns are tests.
class HeatMap {
  constructor(section) {
    this.run = runs[section.dataset.map];
    this.canvas = section.querySelector("canvas");
    this.legend = section.querySelector(".legend");
    this.mode = section.querySelector("select");
    this.rows = this.run.submissions
        .map(submission => ({
          submission,
          passed: submission.message ? Infinity : submission.cells.filter(cell => cell[0] === "AC").length,
          pattern: submission.cells.map(cell => cell[0]).join(),
        }))
        .sort((a, b) => a.passed - b.passed || (a.pattern > b.pattern) - (a.pattern < b.pattern))
        .map(row => row.submission);
    this.mode.addEventListener("change", () => this.draw());
    this.canvas.addEventListener("mousemove", event => this.hover(event));
    this.canvas.addEventListener("mouseleave", () => tip.hidden = true);
    this.canvas.addEventListener("click", event => {
      const cell = this.cellAt(event);
      if (cell) showDetails(this.run, cell.submission, cell.column);
    });
    addEventListener("resize", () => this.draw());
    this.draw();
  }

  layOut() {
    this.rowHeight = Math.max(2, Math.min(18, Math.floor(640 / this.rows.length)));
    this.left = this.rowHeight >= 11 ? 170 : 0;
    this.top = 20;
    this.canvas.style.height = `${this.top + this.rows.length * this.rowHeight}px`;
    this.columnWidth = Math.min(60, (this.canvas.clientWidth - this.left) / this.run.tests.length);
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
  }

  draw() {
    this.layOut();
    const style = getComputedStyle(this.canvas);
    const colours = {};
    const colour = name => colours[name] ??= style.getPropertyValue(`--${name}`);
    const pen = this.canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const x = column => Math.round(this.left + column * this.columnWidth);
    const gap = this.rowHeight >= 6 && this.columnWidth >= 5 ? 1 : 0;
    const byTime = this.mode.value === "time";
    this.legend.textContent = byTime ? "Darker is slower; amber is past half the limit, and red past all of it"
                                     : "Click a cell for its diff";
    this.rows.forEach((submission, row) => {
      const shades = submission.cells.map(cell => shadeOf(submission, cell, byTime));
      // Without gaps, a run of equal cells is one rectangle.
      for (let start = 0, end = 1; start < shades.length; start = end++) {
        const {tone, alpha} = shades[start];
        while (gap === 0 && shades[end]?.tone === tone && shades[end].alpha === alpha) ++end;
        pen.fillStyle = colour(tone);
        pen.globalAlpha = alpha;
        pen.fillRect(x(start), this.top + row * this.rowHeight, x(end) - x(start) - gap, this.rowHeight - gap);
      }
    });
    pen.globalAlpha = 1;
    pen.fillStyle = colour("quiet");
    this.drawLabels(pen, x);
  }

  drawLabels(pen, x) {
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    const label = (text, left, middle, width) => {
      let shown = text;
      for (let size = Math.min(text.length, 80); size > 0 && pen.measureText(shown).width > width; --size) {
        shown = size > 2 ? text.slice(0, size - 1) + "…" : "";
      }
      pen.fillText(shown, left, middle);
    };
    const tests = this.run.tests;
    const starts = [...tests.keys()].filter(i => i === 0 || tests[i].group !== tests[i - 1].group);
    starts.forEach((start, i) => {
      pen.fillRect(x(start), 2, 1, this.top - 4);
      label(tests[start].group, x(start) + 4, this.top / 2, x(starts[i + 1] ?? tests.length) - x(start) - 6);
    });
    if (this.left === 0) return;
    this.rows.forEach((submission, row) =>
        label(submission.name, 0, this.top + (row + 0.5) * this.rowHeight, this.left - 8));
  }

  cellAt(event) {
    const box = this.canvas.getBoundingClientRect();
    const submission = this.rows[Math.floor((event.clientY - box.top - this.top) / this.rowHeight)];
    const column = Math.floor((event.clientX - box.left - this.left) / this.columnWidth);
    return submission && this.run.tests[column] ? {submission, column} : null;
  }

  hover(event) {
    const cell = this.cellAt(event);
    tip.hidden = !cell;
    if (!cell) return;
    const result = outcome(cell.submission, cell.column);
    tip.textContent = `${cell.submission.name} on ${this.run.tests[cell.column].name}\n` +
        `${result.verdict}, ${usage(cell.submission, result)}\n${result.message}`;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
    tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
  }
}

for (const section of document.querySelectorAll("[data-map]")) new HeatMap(section);

document.addEventListener("click", event => {
  const link = event.target.closest("button[data-run]");
  if (link) showDetails(runs[link.dataset.run], runs[link.dataset.run].submissions[link.dataset.index]);
});

document.getElementById("filter").addEventListener("input", event => {
  const wanted = event.target.value.toLowerCase();
  for (const row of document.getElementById("standings").tBodies[0].rows) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
});
