// The table of slabs: adds and removes rows, and shows where each slab starts.

const table = document.querySelector(".k-slabs");
const rows = table.tBodies[0];
const add = document.getElementById("add-slab");

function renumber() {
  let from = 0;
  for (const row of rows.rows) {
    row.querySelector("[data-from]").textContent = Number.isNaN(from) ? "—" : from;
    from = row.querySelector("input").valueAsNumber + 1;
  }
  add.hidden = rows.rows.length >= Number(table.dataset.most);
}

add.addEventListener("click", () => {
  rows.append(document.getElementById("new-slab").content.cloneNode(true));
  rows.lastElementChild.querySelector("input").focus();
  renumber();
});

rows.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-remove]")) return;
  target.closest("tr").remove();
  renumber();
  add.focus();
});

rows.addEventListener("input", renumber);
renumber();

// Scrolling down a long form must not change the figure that has the focus.
document.addEventListener("wheel", ({ target }) => target.type === "number" && target.blur(), { passive: true });
