// A deletion changes what lies under the finger, so the second half of a double tap would hit something else.

/** The usual longest gap of a double click. */
const DOUBLE_TAP_MS = 500;
/** A finger does not land on the same pixel twice. */
const NEARBY_PX = 24;

/** @type {MouseEvent | undefined} */
let guarded;

/**
 * Makes the page ignore this click's repetition: a second tap in the same place, or a key that is held down.
 * @param {MouseEvent} click
 */
export function ignoreRepeat(click) {
  guarded = click;
}

/** @param {MouseEvent} click */
function onClick(click) {
  const first = guarded;
  guarded = undefined;
  // A key gives a click with no count, and no place.
  if (!first || first.detail === 0 || click.detail === 0) return;
  const isSoon = click.detail > 1 || click.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  const isNearby = Math.hypot(click.clientX - first.clientX, click.clientY - first.clientY) < NEARBY_PX;
  if (!isSoon || !isNearby) return;
  guarded = click;
  click.preventDefault();
  click.stopPropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (guarded && event.key === "Enter" && event.repeat) event.preventDefault();
}

addEventListener("click", onClick, { capture: true });
addEventListener("keydown", onKey, { capture: true });
