// This module runs the box in which the visitor types, and the list of completions above the box.
import { byId, element } from "./dom.js";

const NO_OFFER = -1;

// fillBox replaces the text in the box as if the visitor had typed it, so that its completions are offered.
export function fillBox(text) {
  const box = byId("box");
  box.value = text;
  box.focus();
  box.dispatchEvent(new Event("input"));
}

// setUpComposer takes two async functions. complete(text) returns the completions for a half-typed command.
// send(text) sends a line, and returns whether the line was accepted.
export function setUpComposer(complete, send) {
  const box = byId("box");
  const list = byId("offers");
  let offers = [];
  // highlighted is the index of the offer that the arrow keys have reached.
  let highlighted = NO_OFFER;

  function showOffers(newOffers, newHighlighted = NO_OFFER) {
    offers = newOffers;
    highlighted = newHighlighted;
    list.replaceChildren(...offers.map(drawOffer));
    list.hidden = offers.length === 0;

    const highlightedItem = list.children[highlighted];
    box.ariaExpanded = String(!list.hidden);
    box.setAttribute("aria-activedescendant", highlightedItem?.id ?? "");
    highlightedItem?.scrollIntoView({ block: "nearest" });
  }

  function hideOffers() {
    showOffers([]);
  }

  function drawOffer(offer, index) {
    const properties = { id: "offer" + index, role: "option", ariaSelected: String(index === highlighted) };
    const item = element("li", properties, element("b", {}, offer.label), " ", element("small", {}, offer.about));
    item.onmousedown = (event) => {
      // By default the press would take the focus from the box, which would hide the list.
      event.preventDefault();
      acceptOffer(offer);
    };
    return item;
  }

  async function refreshOffers() {
    const typed = box.value;
    const found = typed.startsWith("/") ? await complete(typed) : [];
    // If the visitor has typed more while the server was answering, the answer is out of date.
    if (box.value === typed) {
      showOffers(found);
    }
  }

  function acceptOffer(offer) {
    box.value = offer.text;
    hideOffers();
    refreshOffers();
  }

  // handleListKey acts on a key that is pressed while the list is open, and returns whether the key had any effect.
  function handleListKey(key) {
    const last = offers.length - 1;
    switch (key) {
      case "ArrowDown":
        showOffers(offers, highlighted === last ? 0 : highlighted + 1);
        return true;
      case "ArrowUp":
        showOffers(offers, highlighted <= 0 ? last : highlighted - 1);
        return true;
      case "Tab":
        acceptOffer(offers[highlighted] ?? offers[0]);
        return true;
      case "Enter":
        if (highlighted === NO_OFFER) {
          return false;
        }
        acceptOffer(offers[highlighted]);
        return true;
      case "Escape":
        hideOffers();
        return true;
      default:
        return false;
    }
  }

  async function sendLine() {
    const typed = box.value;
    if (!typed.trim()) {
      return;
    }
    box.value = "";
    hideOffers();

    // A refused line is put back for the visitor to correct, unless the visitor has started on another line.
    const accepted = await send(typed);
    if (!accepted && !box.value) {
      box.value = typed;
    }
  }

  box.oninput = refreshOffers;
  box.onblur = hideOffers;
  box.onkeydown = (event) => {
    if (list.hidden || event.shiftKey) {
      return;
    }
    const handled = handleListKey(event.key);
    if (handled) {
      event.preventDefault();
    }
  };
  box.form.onsubmit = (event) => {
    event.preventDefault();
    sendLine();
  };
}
