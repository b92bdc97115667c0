// Opens a clause, or how a figure was computed, from the <template> that the server sent with it.

const sheet = document.getElementById("sheet");

document.addEventListener("click", ({ target }) => {
  // A click on the backdrop lands on the dialog itself.
  if (target === sheet) sheet.close();
  const opener = target.closest("[data-opens]");
  if (!opener) return;
  const source = document.getElementById(opener.dataset.opens);
  const { label } = opener.dataset;
  document.getElementById("sheet-label").textContent = label ?? source.dataset.label;
  document.getElementById("sheet-title").textContent = label ? opener.textContent : source.dataset.title;
  document.getElementById("sheet-body").replaceChildren(source.content.cloneNode(true));
  sheet.showModal();
});
