// This module draws a message's buttons and menus.
import { element } from "./dom.js";
import { drawLink } from "./markdown.js";
import { openMenu } from "./sheets.js";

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
    const link = drawLink(control.label, control.url);
    link.className = "button";
    return link;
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
  const button = element("button", properties, control.label);
  button.dataset.control = control.custom_id;
  return button;
}

// drawMenu draws a closed menu. As in Discord, it shows the entries that are already picked in place of its prompt.
function drawMenu(control, onUse) {
  const pickedLabels = control.options.filter((option) => option.default).map((option) => option.label);
  const properties = {
    className: "menu",
    ariaHasPopup: "dialog",
    disabled: Boolean(control.disabled),
    onclick: () => openMenu(control, (values) => onUse(control.custom_id, values)),
  };
  const menu = element("button", properties, pickedLabels.join(", ") || control.placeholder);
  menu.dataset.control = control.custom_id;
  return menu;
}
