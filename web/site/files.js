// The user's own files: by picker and by drop on the way in, and by download on the way out.

import * as app from "./leapstone.js";

/** A file is held several times over while it is read. */
const MOST_MEGABYTES = 32;
/** A download has surely begun by then. */
const DOWNLOAD_MS = 60_000;

// It names no kinds of file, since a phone greys out those that it does not know.
const picker = Object.assign(document.createElement("input"), { type: "file", hidden: true });

/**
 * Says whether the file could be read. If not, the user is told why.
 * @param {File} file
 * @param {(name: string, bytes: Uint8Array) => void} take
 */
async function read(file, take) {
  const isTooLarge = file.size > MOST_MEGABYTES << 20;
  const buffer = isTooLarge ? undefined : await file.arrayBuffer().catch(() => undefined);
  const reason = isTooLarge ? `a page opens files of up to ${MOST_MEGABYTES} MB` : "it is not a file that can be read";
  if (buffer) take(file.name, new Uint8Array(buffer));
  else app.warn(`Could not open ${file.name}: ${reason}.`);
  return Boolean(buffer);
}

export function pickFile() {
  picker.value = "";
  picker.click();
}

/** @type {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} */
export function download(name, bytes) {
  // With any other type, some browsers add an extension.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * It stays until the next one, since some browsers return from `print` while their dialog still reads it.
 * @type {HTMLIFrameElement | undefined}
 */
let printed;

/** @param {string} page */
export function printPage(page) {
  printed?.remove();
  const frame = Object.assign(document.createElement("iframe"), { srcdoc: page, tabIndex: -1, ariaHidden: "true" });
  // Some browsers print nothing of a frame that is not displayed.
  Object.assign(frame.style, { position: "fixed", width: "0", height: "0", border: "0" });
  frame.onload = () => frame.contentWindow?.print();
  printed = document.body.appendChild(frame);
}

export function listenForFiles() {
  document.body.append(picker);
  picker.oncancel = () => app.noFilePicked();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file || !(await read(file, app.filePicked))) app.noFilePicked();
  };
  // These come before eframe's own listeners, which would give the program a file that it cannot read.
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    const listener = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      const file = event.dataTransfer?.files[0];
      if (file && type === "drop") read(file, app.fileDropped);
    };
    addEventListener(type, listener, { capture: true });
  }
}
