// What covers the page until the board is there, and again if Leapstone cannot go on.

/** @param {string} selector */
export const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

export let hasFailed = false;

export function uncover() {
  element("#cover").hidden = !hasFailed;
}

/**
 * Only the first failure is told, since any others follow from it.
 * @param {string} reason
 * @param {unknown} [cause]
 */
export function fail(reason, cause) {
  if (hasFailed) return;
  hasFailed = true;
  element("#reason").textContent = reason;
  element("#cause").textContent = cause ? `Cause: ${cause}` : "";
  element("#cover").hidden = element("#cover button").hidden = false;
  element("main").inert = true;
  element("#cover button").focus();
}
