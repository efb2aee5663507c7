// This module draws a message's buttons and menus.
import { element } from "./dom.js";
import { anchor } from "./markdown.js";

// These are Discord's numbers for a button, and for the colours of buttons.
const BUTTON_TYPE = 2;
const CLASS_BY_STYLE = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

// drawRow draws one row of controls. When the visitor uses a control, the row calls onUse(controlId, pickedValues).
export function drawRow(row, onUse) {
  const controls = row.components.map((control) => drawControl(control, onUse));
  return element("div", { className: "row" }, ...controls);
}

function drawControl(control, onUse) {
  if (control.url) {
    return element("a", { className: "button", href: anchor(control.url) }, control.label);
  }
  if (control.type === BUTTON_TYPE) {
    return drawButton(control, onUse);
  }
  return drawMenu(control, onUse);
}

function drawButton(control, onUse) {
  const properties = {
    className: CLASS_BY_STYLE[control.style],
    disabled: Boolean(control.disabled),
    onclick: () => onUse(control.custom_id, []),
  };
  return element("button", properties, control.label);
}

// drawMenu draws a menu as a folding list of buttons. A <select> would not do, because its arrow keys change its value
// at once, and so would make a move.
function drawMenu(control, onUse) {
  const takesSeveral = control.max_values > 1;
  const picked = new Set();
  const summary = element("summary", {}, control.placeholder);
  const menu = element("details", { className: "menu" }, summary);

  function toggle(value, button) {
    if (picked.has(value)) {
      picked.delete(value);
    } else {
      picked.add(value);
    }
    if (takesSeveral) {
      button.ariaPressed = picked.has(value);
    }

    const needsMore = picked.size < control.max_values;
    if (!needsMore) {
      sendPicks();
    }
  }

  function sendPicks() {
    onUse(control.custom_id, [...picked]);
    picked.clear();
    menu.open = false;
    for (const button of menu.querySelectorAll("[aria-pressed]")) {
      button.ariaPressed = false;
    }
  }

  function drawOption(option) {
    const button = element("button", { ariaPressed: takesSeveral ? "false" : null }, option.label);
    button.onclick = () => toggle(option.value, button);
    return button;
  }

  menu.append(element("div", {}, ...control.options.map(drawOption)));
  menu.open = takesSeveral;
  menu.onkeydown = (event) => {
    if (event.key === "Escape") {
      menu.open = false;
      summary.focus();
    }
  };
  // The browser unfolds the menu only after the click has been handled, so the scrolling has to wait until then.
  summary.onclick = () => setTimeout(() => menu.scrollIntoView({ block: "nearest" }));
  return menu;
}
