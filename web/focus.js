// A button that fixes or removes something is removed with it, and a browser then forgets where the keyboard was. So
// the focus goes to the element that took its place, or else to the nearest thing around it that is left.

/** The focused element, and then each that holds it. @type {Element[]} */
let focusTrail = [];

addEventListener("focusin", (event) => {
  focusTrail = event.composedPath().filter((target) => target instanceof Element);
});
addEventListener("pointerdown", () => (focusTrail = []), true);

/** @type {(element: Element) => boolean} */
const isShown = (element) => element.isConnected && !element.closest("[hidden]");

new MutationObserver(() => {
  const [lost] = focusTrail;
  if (!lost || isShown(lost) || ![document.body, lost, null].includes(document.activeElement)) return;
  const around = focusTrail.find(isShown);
  /** @type {(other: Element) => boolean} */
  const isAlike = (other) =>
    ["name", "aria-label"].some((key) => lost.hasAttribute(key) && lost.getAttribute(key) === other.getAttribute(key));
  const successor = [...(around?.querySelectorAll(lost.tagName) ?? [])].find(
    (other) => isAlike(other) && isShown(other),
  );
  const next = successor ?? focusTrail.find((element) => isShown(element) && element.getClientRects().length > 0);
  focusTrail = [];
  if (!(next instanceof HTMLElement)) return;
  if (next.tabIndex < 0) next.tabIndex = -1;
  next.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true, attributeFilter: ["hidden"] });
