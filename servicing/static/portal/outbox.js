// What the customer has typed and the server has not yet stored. It outlives a reload, but not the tab or a sign-out.

const KEY = "kestrel.outbox";

/** `draft` is the text in the box; `frame` is a message on its way, to the socket at `path`. */
export function openOutbox(customer) {
  const outbox = {
    customer,
    draft: "",
    frame: null,
    path: null,
    update(changes) {
      Object.assign(outbox, changes);
      tryStorage(() => sessionStorage.setItem(KEY, JSON.stringify(outbox)));
    },
  };
  const kept = tryStorage(() => JSON.parse(sessionStorage.getItem(KEY)));
  outbox.update(kept?.customer === customer ? kept : {});
  return outbox;
}

export function emptyOutbox() {
  tryStorage(() => sessionStorage.removeItem(KEY));
}

function tryStorage(use) {
  try {
    return use();
  } catch {
    // Storage is switched off or full. The outbox still works until the page is left.
    return null;
  }
}
