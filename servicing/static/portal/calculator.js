// The page works without this. It adds Enter to send, and stops a second send while the first is under way.
import "./sheet.js";

const page = document.getElementById("calculator");
const message = document.getElementById("message");

message.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  message.form.requestSubmit();
});
document.addEventListener("submit", (event) => {
  if (event.target.method === "dialog") return;
  if (page.dataset.busy === "true") event.preventDefault();
  page.dataset.busy = "true";
});
addEventListener("pageshow", () => {
  page.dataset.busy = "false";
  const latest = page.querySelector(".turn:last-child");
  if (latest) document.getElementById("scroller").scrollTop = latest.offsetTop - 16;
  // On a phone the keyboard would cover the answer.
  if (matchMedia("(pointer: fine)").matches) message.focus({ preventScroll: true });
});
