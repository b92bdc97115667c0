// Submits without leaving the page, so that the chosen files are still there to confirm or to try with other options.
const form = document.getElementById("book");
const outcome = document.getElementById("book-outcome");
const progress = document.getElementById("book-status");

form.addEventListener("input", ({ target }) => {
  outcome.querySelector("[name=confirm]")?.parentElement.replaceChildren("Preview again to import.");
  if (target.type === "file") {
    target.setCustomValidity(target.files[0]?.size > target.dataset.maxBytes ? target.dataset.limit : "");
    target.reportValidity();
  }
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const confirming = event.submitter?.name === "confirm";
  const body = new FormData(form, event.submitter);
  form.ariaBusy = "true";
  progress.textContent = `${confirming ? "Importing" : "Checking"}… A large book can take a minute.`;
  try {
    const response = await fetch(location.href, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const answer = page.getElementById(outcome.id);
    if (answer) {
      outcome.replaceChildren(...answer.childNodes);
      document.getElementById("book-options").open ||= /--[a-z]/.test(outcome.textContent);
    } else if (response.redirected) {
      fail("You have been signed out. Reload the page to sign in.");
    } else {
      fail(`The server answered with error ${response.status}. Preview again to see what is stored.`);
    }
  } catch {
    // A browser also refuses to send a file that has been saved again since it was chosen.
    for (const input of form.querySelectorAll("[type=file]")) {
      input.value = "";
      input.dispatchEvent(new Event("change"));
    }
    fail("A file has changed since you chose it, or the connection was lost. Choose the files and preview again.");
  }
  form.ariaBusy = null;
  progress.textContent = "";
  outcome.focus({ preventScroll: true });
  outcome.scrollIntoView();
});

function fail(message) {
  const banner = Object.assign(document.createElement("p"), { className: "book-banner book-refused", role: "alert" });
  banner.textContent = message;
  outcome.replaceChildren(banner);
}
