// This module shows a menu's entries, or a modal, in a sheet that covers the page, as Discord's phone app does. The
// app's sheets take a moment to slide in and out, so these ignore a second tap as they open and as they close.
import { byId, element } from "./dom.js";
import { words } from "./language.js";
import { ignoreSecondTap } from "./taps.js";

function open(sheet) {
  ignoreSecondTap();
  sheet.showModal();
}

function close(sheet) {
  ignoreSecondTap();
  sheet.close();
}

// openMenu lists a menu's entries, and calls onPick(values) when the visitor has chosen. A menu that takes one entry
// closes at the first tap. A menu that takes several waits for its Select button.
export function openMenu(menu, onPick) {
  const fewest = menu.min_values ?? 1;
  const most = menu.max_values ?? 1;
  const takesSeveral = most > 1;
  const picked = new Set(menu.options.filter((option) => option.default).map((option) => option.value));
  const selectButton = byId("menu-select");

  function finish(values) {
    close(byId("menu"));
    onPick(values);
  }

  function updateSelectButton() {
    selectButton.disabled = picked.size < fewest || picked.size > most;
  }

  function toggle(value, button) {
    if (picked.has(value)) {
      picked.delete(value);
    } else {
      picked.add(value);
    }
    button.ariaPressed = picked.has(value);
    updateSelectButton();
  }

  function drawOption({ label, description, value }) {
    const button = element("button", { value }, label, element("small", {}, description ?? ""));
    if (takesSeveral || picked.has(value)) {
      button.ariaPressed = picked.has(value);
    }
    button.onclick = takesSeveral ? () => toggle(value, button) : () => finish([value]);
    return button;
  }

  byId("menu-title").textContent = menu.placeholder;
  byId("menu-options").replaceChildren(...menu.options.map(drawOption));
  selectButton.textContent = words().select;
  selectButton.hidden = !takesSeveral;
  selectButton.onclick = () => finish([...picked]);
  updateSelectButton();
  open(byId("menu"));
  byId("menu-options").scrollTop = 0;
}

// openModal shows a form that the bot has opened, and calls onSubmit(text) if the visitor sends it.
export function openModal(modal, onSubmit) {
  const [field] = modal.components;
  const input = byId("modal-text");
  byId("modal-title").textContent = modal.title;
  byId("modal-label").textContent = field.label;
  byId("modal-cancel").textContent = words().cancel;
  byId("modal-submit").textContent = words().submit;
  input.value = "";
  input.maxLength = field.component.max_length;
  input.form.onsubmit = (event) => {
    event.preventDefault();
    close(byId("modal"));
    onSubmit(input.value);
  };
  open(byId("modal"));
}

// closeIfTappedOutside closes a sheet after a tap on the page behind it. The browser gives such a tap to the sheet.
function closeIfTappedOutside(event) {
  const sheet = event.currentTarget;
  const { left, right, top, bottom } = sheet.getBoundingClientRect();
  const isInside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
  if (event.target === sheet && !isInside) {
    close(sheet);
  }
}

export function setUpSheets() {
  byId("menu").onclick = closeIfTappedOutside;
  byId("modal-cancel").onclick = () => close(byId("modal"));
}
