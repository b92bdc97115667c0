// Fetches the account panels apart from the page, so that a slow system holds up nothing else.

// A system that was too slow for one read has usually answered by the next.
const SECOND_LOOK_MS = 2500;
const RETRY_MS = 10_000;
const PATIENCE_MS = 15_000;

const panels = document.getElementById("panels");
const stale = document.getElementById("panels-stale");
let shown, timer;
let latest = 0;

export async function refreshPanels(lookAgain = true) {
  const request = ++latest;
  clearTimeout(timer);
  const html = await fetch(panels.dataset.url, { redirect: "error", signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  if (request !== latest) return;
  stale.hidden = html !== null;
  if (html !== null && html !== shown) replace(html, lookAgain);
  if (html === null || panels.querySelector("[data-incomplete]")) timer = setTimeout(refreshPanels, RETRY_MS);
  else if (lookAgain) timer = setTimeout(() => refreshPanels(false), SECOND_LOOK_MS);
}

function replace(html, keepMissing) {
  const buttons = () => [...panels.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  const before = [...panels.querySelectorAll("[data-panel]")];
  panels.innerHTML = shown = html;
  // A panel whose system was merely slow would otherwise blink out until the second look.
  const present = [...panels.children].map((panel) => panel.dataset.panel);
  for (const [position, panel] of before.entries()) {
    if (!keepMissing || present.includes(panel.dataset.panel)) continue;
    panels.insertBefore(panel, panels.querySelectorAll("[data-panel]")[position] ?? null);
    shown = null;
  }
  buttons()[focused]?.focus({ preventScroll: true });
}
