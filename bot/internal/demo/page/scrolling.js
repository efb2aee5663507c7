// This module keeps each pane at its newest message. If the visitor has scrolled the channel back, the channel stays
// where it is, and a button says that there are new messages below.
import { byId } from "./dom.js";
import { words } from "./language.js";
import { ignoreSecondTap } from "./taps.js";

// A pane that is scrolled to within this many pixels of its end stays at the end when new messages arrive.
const NEAR_END_PIXELS = 120;

function isNearEnd(pane) {
  return pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_END_PIXELS;
}

function hasMessages(pane) {
  return pane.querySelector("article") !== null;
}

// scrollToEnd leaves alone a pane that has no messages, so that the welcome panel is read from its top.
function scrollToEnd(pane) {
  if (hasMessages(pane)) {
    pane.scrollTop = pane.scrollHeight;
  }
}

function newestMessageId() {
  return byId("channel").lastElementChild?.id;
}

// keepingUp calls redraw, then scrolls to the end each pane that was empty or near its end, or all if force is set.
export function keepingUp(force, redraw) {
  // The panes are measured before anything is drawn, because on a phone a pinned DM takes room from the channel.
  const panes = [...document.querySelectorAll(".scroll")];
  const following = panes.filter((pane) => force || !hasMessages(pane) || isNearEnd(pane));
  const newestBefore = newestMessageId();

  redraw();
  following.forEach(scrollToEnd);

  const notice = byId("new-messages");
  notice.textContent = words().newMessages + " ↓";
  if (following.includes(byId("channel-scroll"))) {
    notice.hidden = true;
  } else if (newestMessageId() !== newestBefore) {
    notice.hidden = false;
  }
}

export function setUpScrolling() {
  const pane = byId("channel-scroll");
  const notice = byId("new-messages");
  notice.onclick = () => {
    ignoreSecondTap();
    scrollToEnd(pane);
    notice.hidden = true;
  };
  pane.onscroll = () => {
    if (isNearEnd(pane)) {
      notice.hidden = true;
    }
  };
}
