// Draws one message, with its picture and controls.
import { anchor, element, markdown } from "./markdown.js";

const BUTTON = 2;
const STYLES = [, "primary", "secondary", "success", "danger"];

// use(controlID, values) is called when a control is used.
export function drawMessage(m, view, base, use) {
  const author = view.names[m.author];
  const isBot = !view.seats.includes(author);
  const avatar = isBot
    ? element("img", { className: "avatar", src: "icon.svg", alt: "" })
    : element("span", { className: "avatar seat" + view.seats.indexOf(author), ariaHidden: "true" }, author[0]);
  const note = [m.command, m.only && !m.dm && "only you can see this"].filter(Boolean).join(" · ");
  const body = element("div", {},
    element("div", { className: "byline" }, element("b", {}, author), " ", element("small", {}, note)),
    ...(isBot ? markdown(m.content, view.names) : [element("p", {}, m.content)]),
    ...(m.files ?? []).map((f) => element("img", {
      className: "picture", src: `${base}/pictures/${m.id}?run=${view.run}&edit=${m.edits}`, alt: f.alt,
      width: Math.round(f.width * 0.66), height: Math.round(f.height * 0.66),
    })),
    ...(m.components ?? []).map((row) => element("div", { className: "row" }, ...row.components.map((c) => control(c, use)))),
  );
  const node = element("article", { id: "m" + m.id }, avatar, body);
  node.classList.toggle("private", Boolean(m.only) && !m.dm);
  node.classList.toggle("pinged", Boolean(m.pings?.includes(view.me) && m.components?.length));
  node.dataset.edits = m.edits;
  return node;
}

function control(c, use) {
  if (c.url) return element("a", { className: "button", href: anchor(c.url) }, c.label);
  if (c.type === BUTTON) {
    return element("button", { className: STYLES[c.style], disabled: Boolean(c.disabled), onclick: () => use(c.custom_id, []) }, c.label);
  }
  // Not a <select>: there the arrow keys would make a move.
  const chosen = new Set();
  const menu = element("details", { className: "menu" }, element("summary", {}, c.placeholder));
  menu.append(element("div", {}, ...c.options.map((o) => element("button", {
    ariaPressed: c.max_values > 1 ? "false" : null,
    onclick({ target }) {
      if (!chosen.delete(o.value)) chosen.add(o.value);
      if (c.max_values > 1) target.ariaPressed = chosen.has(o.value);
      if (chosen.size < c.max_values) return;
      use(c.custom_id, [...chosen]);
      chosen.clear();
      menu.open = false;
      menu.querySelectorAll("[aria-pressed]").forEach((b) => (b.ariaPressed = false));
    },
  }, o.label))));
  menu.open = c.max_values > 1;
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  };
  menu.querySelector("summary").onclick = () => setTimeout(() => menu.scrollIntoView({ block: "nearest" }));
  return menu;
}
