import { startChat } from "./chat.js";
import { refreshPanels } from "./panels.js";
import "./sheet.js";
import { showLatest } from "./transcript.js";

const portal = document.getElementById("portal");

/** A narrow screen shows either the accounts or the chat. */
function show(view) {
  portal.dataset.view = view;
  for (const tab of portal.querySelectorAll(".views button")) tab.setAttribute("aria-current", tab.dataset.show === view);
  if (view === "chat") showLatest();
}

portal.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-show]");
  if (!button) return;
  show(button.dataset.show);
  if (!button.closest(".top")) document.getElementById("scroller").focus();
});
// A page brought back by the Back button must not show an account that has since been signed out of.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

show(location.hash === "#chat" ? "chat" : portal.dataset.view);
startChat({ sending: () => show("chat"), accountsChanged: refreshPanels });
refreshPanels();
