
// The heat maps and the filter. It follows details.js.

const tip = document.getElementById("tip");

function shadeOf(submission, [verdict, ms], byTime) {
  if (verdict === "SKIP") return [submission.message ? submission.verdict : "SKIP", 0.35];
  if (!byTime) return [verdict, verdict === "AC" ? 0.35 : 0.9];
  const share = verdict === "TLE" ? 1 : ms / submission.limit;
  return [share >= 1 ? "WA" : share >= 0.5 ? "TLE" : "link", Math.min(1, 0.08 + 1.5 * share)];
}

// The worst first, with like failures side by side.
function mapRows(run) {
  return run.submissions
      .map(submission => ({
        submission,
        passed: submission.message ? Infinity : submission.cells.filter(cell => cell[0] === "AC").length,
        pattern: submission.cells.map(cell => cell[0]).join(),
      }))
      .sort((a, b) => a.passed - b.passed || (a.pattern > b.pattern) - (a.pattern < b.pattern))
      .map(row => row.submission);
}

// One pixel for each cell; the style sheet stretches the canvas.
function paint(canvas, rows, byTime) {
  const style = getComputedStyle(canvas);
  const colours = {};
  const pen = canvas.getContext("2d");
  pen.clearRect(0, 0, canvas.width, canvas.height);
  rows.forEach((submission, row) => submission.cells.forEach((cell, column) => {
    const [tone, alpha] = shadeOf(submission, cell, byTime);
    pen.fillStyle = colours[tone] ??= style.getPropertyValue(`--${tone}`);
    pen.globalAlpha = alpha;
    pen.fillRect(column, row, 1, 1);
  }));
}

function labelMap(map, tests, rows) {
  const height = Math.max(2, Math.min(18, Math.floor(640 / rows.length)));
  map.style.cssText = `--row: ${height}px; --rows: ${rows.length}; --columns: ${tests.length}`;
  if (height >= 11) map.querySelector(".rows").append(...rows.map(row => element("div", "", row.name)));
  map.classList.toggle("ruled", height >= 6 && tests.length <= 100);
  const starts = [...tests.keys()].filter(i => i === 0 || tests[i].group !== tests[i - 1].group);
  starts.forEach((start, i) => {
    const label = map.querySelector(".groups").appendChild(element("div", "", tests[start].group));
    label.style.width = `${100 * ((starts[i + 1] ?? tests.length) - start) / tests.length}%`;
  });
}

for (const section of document.querySelectorAll("[data-map]")) {
  const run = runs[section.dataset.map];
  const rows = mapRows(run);
  const canvas = Object.assign(section.querySelector("canvas"), {width: run.tests.length, height: rows.length});
  labelMap(section.querySelector(".map"), run.tests, rows);
  paint(canvas, rows, false);
  section.querySelector("select").addEventListener("change", event => paint(canvas, rows, event.target.value === "time"));

  const cellAt = event => {
    const box = canvas.getBoundingClientRect();
    const place = (share, count) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return [rows[place((event.clientY - box.top) / box.height, rows.length)],
            place((event.clientX - box.left) / box.width, run.tests.length)];
  };
  canvas.addEventListener("click", event => {
    tip.hidden = true;
    showDetails(run, ...cellAt(event));
  });
  canvas.addEventListener("mouseleave", () => tip.hidden = true);
  canvas.addEventListener("mousemove", event => {
    const [submission, column] = cellAt(event);
    const {verdict, usage, message} = outcome(submission, column);
    tip.textContent = `${submission.name} on ${run.tests[column].name}\n${verdict}, ${usage}\n${message}`;
    tip.hidden = false;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 24)}px`;
    tip.style.top = `${Math.min(event.clientY + 14, innerHeight - tip.offsetHeight - 8)}px`;
  });
}

// A row stays if it holds every word, whatever the case and the accents.
document.getElementById("filter").addEventListener("input", event => {
  const plain = text => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(event.target.value).split(/\s+/);
  const rows = [...document.getElementById("standings").tBodies[0].rows];
  for (const row of rows) {
    const text = plain(row.textContent);
    row.hidden = !words.every(word => text.includes(word));
  }
  document.getElementById("unmatched").textContent =
      rows.every(row => row.hidden) ? `No row matches “${event.target.value.trim()}”.` : "";
});
