// Handing the user a file that the page has made.

/** @type {(content: Blob, name: string) => void} */
export function offerFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
