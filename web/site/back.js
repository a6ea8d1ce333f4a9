// The browser's Back button. While a sheet is open the history has one entry more, so that Back only closes the sheet.

import * as app from "./leapstone.js";

const SHEET = "sheet";
/** The window has closed a sheet, and told of it, by then. */
const CLOSING_MS = 150;

let isSheetOpen = false;
/** Whether the history is on its way back from that entry at our own wish. */
let isLeaving = false;

function keepInStep() {
  if (isLeaving || isSheetOpen === (history.state === SHEET)) return;
  if (isSheetOpen) return history.pushState(SHEET, "");
  isLeaving = true;
  history.back();
}

/** @param {boolean} isOpen */
export function setSheetOpen(isOpen) {
  if (isOpen === isSheetOpen) return;
  isSheetOpen = isOpen;
  keepInStep();
}

export function listenForBack() {
  // After a reload, the entry is that of a sheet which is no longer there.
  keepInStep();
  addEventListener("popstate", () => {
    if (!isLeaving && history.state !== SHEET) app.goBack();
    isLeaving = false;
    // There may be another sheet behind the one that closes.
    setTimeout(keepInStep, CLOSING_MS);
  });
}
