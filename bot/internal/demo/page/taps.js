// This module keeps the second tap of a double tap off whatever the page itself has just moved under the finger. It is
// never used for the bot's buttons, because Discord does not protect those, and the bot must do so itself.

// Two taps count as a double tap if they are less than this far apart.
const DOUBLE_TAP_MILLISECONDS = 500;

// These are times on the clock that dates events, so a browser that is slow to handle a tap still judges it rightly.
let lastTapAt = -Infinity;
let ignoreUntil = -Infinity;

// ignoreSecondTap makes the page ignore any tap that comes just after the latest one.
export function ignoreSecondTap() {
  ignoreUntil = lastTapAt + DOUBLE_TAP_MILLISECONDS;
}

function filterClick(event) {
  const isFromKeyboard = event.detail === 0;
  if (isFromKeyboard) {
    return;
  }
  if (event.timeStamp < ignoreUntil) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastTapAt = event.timeStamp;
}

export function setUpTaps() {
  document.addEventListener("click", filterClick, { capture: true });
}
