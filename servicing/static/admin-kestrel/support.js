// Keeps the queue or the desk up to date. The server draws each part; asking for them is also the duty's heartbeat.

const EVERY_MS = 2000;
const PATIENCE_MS = 10_000;

const page = document.getElementById("live");
const offline = document.getElementById("offline");
const reply = document.getElementById("reply");
const transcript = page.querySelector(".k-transcript");
const title = document.title;
const drawn = new Map();
let asked = 0;
let shown = 0;

async function post(url, fields = {}) {
  const number = ++asked;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: page.dataset.token });
  const answer = await (await fetch(url, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) })).json();
  // An answer that was overtaken on the way would take a new message off the page.
  if (answer.parts && number > shown) {
    shown = number;
    show(answer);
  }
  return answer;
}

function show({ parts, mine, waiting }) {
  const following = transcript && transcript.scrollHeight - transcript.scrollTop - transcript.clientHeight < 80;
  for (const [name, html] of Object.entries(parts)) {
    if (drawn.get(name) !== html) page.querySelector(`[data-part="${name}"]`).innerHTML = html;
    drawn.set(name, html);
  }
  if (following) transcript.scrollTop = transcript.scrollHeight;
  // A draft stays on the page even if the conversation has gone back to the queue.
  if (reply) reply.hidden = !mine && !reply.text.value;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

async function keepUp() {
  offline.hidden = await post(page.dataset.url).then(() => true, () => false);
  setTimeout(keepUp, EVERY_MS);
}

// A token in each part would differ at every drawing, so that no part would ever look unchanged.
page.addEventListener("submit", ({ target }) => {
  const token = { type: "hidden", name: "csrfmiddlewaretoken", value: page.dataset.token };
  if (target !== reply) target.append(Object.assign(document.createElement("input"), token));
});

if (reply) {
  const refusal = document.getElementById("refusal");
  const newKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");
  let key = newKey();
  reply.text.addEventListener("input", () => (key = newKey()));
  reply.text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    reply.requestSubmit();
  });
  reply.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = reply.text.value;
    const lost = () => ({ error: "This may not have been sent. Send it again: the customer will get it only once." });
    const { error } = await post(reply.action, { text, key }).catch(lost);
    refusal.hidden = !error;
    refusal.textContent = error ?? "";
    if (error) return;
    // Whatever was typed while it was on its way stays.
    if (reply.text.value.startsWith(text)) reply.text.value = reply.text.value.slice(text.length);
    transcript.scrollTop = transcript.scrollHeight;
  });
  transcript.scrollTop = transcript.scrollHeight;
}
keepUp();
