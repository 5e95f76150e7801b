// Saving what a page shows as a file.

/** Hands a Blob to the browser as a download. */
export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  URL.revokeObjectURL(link.href);
}

/** A file name for a panel's content, from its heading. */
export function fileName(panel) {
  const heading = panel.querySelector("h2").textContent.toLowerCase();
  return heading.match(/[\p{L}\d]+/gu)?.join("-") ?? "vinoscope";
}

export function saveCsv(button) {
  save(new Blob([button.dataset.csv], { type: "text/csv" }), `${fileName(button.closest(".panel"))}.csv`);
}
