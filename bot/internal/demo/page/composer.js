// The command box, and its list of completions.
import { element } from "./markdown.js";

// complete(text) gives offers; send(text) says whether it went.
export function setUpComposer(complete, send) {
  const box = document.getElementById("box");
  const list = document.getElementById("offers");
  let offers = [];
  let active = -1;

  function show(newOffers, index = -1) {
    [offers, active] = [newOffers, index];
    list.replaceChildren(...offers.map((offer, i) => element("li", {
      id: "offer" + i, role: "option", ariaSelected: String(i === active),
      onmousedown(event) {
        event.preventDefault();
        take(offer);
      },
    }, element("b", {}, offer.label), " ", element("small", {}, offer.about))));
    list.hidden = offers.length === 0;
    box.ariaExpanded = String(!list.hidden);
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  }

  async function refresh() {
    const typed = box.value;
    const found = typed.startsWith("/") ? await complete(typed) : [];
    if (box.value === typed) show(found);
  }

  function take(offer) {
    box.value = offer.text;
    show([]);
    refresh();
  }

  box.oninput = refresh;
  box.onblur = () => show([]);
  box.onkeydown = (event) => {
    if (list.hidden || event.shiftKey) return;
    if (event.key === "ArrowDown") show(offers, (active + 1) % offers.length);
    else if (event.key === "ArrowUp") show(offers, (active <= 0 ? offers.length : active) - 1);
    else if (event.key === "Tab" || (event.key === "Enter" && active >= 0)) take(offers[Math.max(active, 0)]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  };
  box.form.onsubmit = async (event) => {
    event.preventDefault();
    const typed = box.value;
    if (!typed.trim()) return;
    box.value = "";
    show([]);
    if (!(await send(typed)) && !box.value) box.value = typed;
  };
}
