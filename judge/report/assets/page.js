"use strict";

// Sorts a table by the column whose heading is clicked. Empty cells come last either way.
function sortTable(table, heading) {
  const figures = heading.classList.contains("figure");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : figures;
  const collator = new Intl.Collator(undefined, {numeric: true});
  const rows = [...table.tBodies[0].rows].map(row => {
    const cell = row.cells[heading.cellIndex];
    return {row, key: cell.dataset.key ?? cell.textContent.trim()};
  });
  rows.sort((a, b) => {
    if (a.key === "" || b.key === "") return (a.key === "") - (b.key === "");
    const numbers = !isNaN(a.key) && !isNaN(b.key);
    return (numbers ? a.key - b.key : collator.compare(a.key, b.key)) * (descending ? -1 : 1);
  });
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
  table.tBodies[0].append(...rows.map(item => item.row));
}

for (const heading of document.querySelectorAll("table.sortable thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortTable(heading.closest("table"), heading));
}
