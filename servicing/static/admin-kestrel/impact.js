// Redraws the impact panel until its run ends.

const EVERY_MS = 1000;
const panel = document.getElementById("impact");
const state = () => panel.querySelector("[data-state]").dataset.state;

function say(text) {
  panel.querySelector("[data-progress]").textContent = text;
}

while (state() === "running") {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  try {
    const response = await fetch(panel.dataset.url, { signal: AbortSignal.timeout(15_000) });
    if (response.redirected || response.status === 403) {
      say("You have been signed out. Reload the page to see the progress.");
      break;
    }
    if (!response.ok) throw new Error(response.statusText);
    panel.innerHTML = await response.text();
    if (state() === "finished") document.dispatchEvent(new Event("impact:finished"));
  } catch {
    say("The server is not answering. Trying again.");
  }
}
