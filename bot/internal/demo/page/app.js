// Keeps the page in step with what one seat can see.
import { setUpComposer } from "./composer.js";
import { element, fromNow } from "./markdown.js";
import { drawMessage } from "./message.js";

const $ = (id) => document.getElementById(id);
const OFFLINE = "The demo is not answering. Is it still running?";

// The seat and channel are in the address, so each tab has its own and a reload keeps them.
let seat = new URLSearchParams(location.search).get("seat") ?? "Ana";
let channel = new URLSearchParams(location.search).get("channel") ?? "games";
let watching;
let acted = false; // the next change is this seat's doing, so follow it

const base = () => "/seats/" + encodeURIComponent(seat);

// post returns the answer, or null after showing a complaint.
async function post(action, fields = []) {
  let complaint = OFFLINE;
  acted = true;
  const body = new URLSearchParams(fields);
  body.set("channel", channel);
  const response = await fetch(`${base()}/${action}`, { method: "POST", body }).catch(() => null);
  if (response) complaint = response.ok ? "" : await response.text();
  $("complaint").textContent = complaint;
  return complaint ? null : response;
}

const send = async (text) => Boolean(await post("send", { text }));

async function use(message, control, values) {
  const modal = await (await post("click", [["message", message], ["control", control], ...values.map((v) => ["value", v])]))?.json();
  if (!modal) return;
  $("modal-title").textContent = modal.title;
  $("modal-label").textContent = modal.components[0].label;
  Object.assign($("modal-text"), { value: "", maxLength: modal.components[0].component.max_length });
  $("modal").showModal();
}

async function complete(text) {
  const response = await fetch(`${base()}/complete`, { method: "POST", body: new URLSearchParams({ text, channel }) }).catch(() => null);
  return (response?.ok && (await response.json())) || [];
}

// Only new and edited messages are drawn, so focus and open menus survive.
function update(log, messages, view) {
  for (const node of [...log.children]) {
    if (!messages.some((m) => "m" + m.id === node.id)) node.remove();
  }
  for (const m of messages) {
    const old = $("m" + m.id);
    if (old?.dataset.edits === String(m.edits)) continue;
    const node = drawMessage(m, view, base(), (control, values) => use(m.id, control, values));
    if (old?.contains(document.activeElement)) {
      // The control is going. The next Tab should reach the controls that follow it.
      old.replaceWith(Object.assign(node, { tabIndex: -1 }));
      node.focus({ preventScroll: true });
    } else if (old) old.replaceWith(node);
    else log.append(node);
  }
}

function draw(view) {
  if (!$("seats").querySelector("button")) {
    $("seats").append(...view.seats.map((name) => element("button", { id: "seat-" + name, onclick: () => sit(name) }, name)));
  }
  seat = view.names[view.me];
  for (const name of view.seats) $("seat-" + name).ariaPressed = name === seat;
  $("channels").replaceChildren(...view.channels.map((name) => element("button", {
    ariaPressed: name === view.channel, onclick: () => sit(seat, name),
  }, name === "DM" ? "Friends' DM" : "#" + name)));
  if (!$("language").length) {
    const nameOf = (locale) => new Intl.DisplayNames(locale, { type: "language" }).of(locale.split("-")[0]);
    $("language").append(...view.locales.map((locale) => new Option(nameOf(locale), locale, false, locale === view.locale)));
  }
  $("channels").hidden = view.channels.length < 2;
  const messages = view.messages ?? [];
  const dms = messages.filter((m) => m.dm);
  // Measured first, since a DM can take room from the channel.
  const following = [...document.querySelectorAll(".scroll")].filter((p) => acted || p.scrollHeight - p.scrollTop - p.clientHeight < 120);
  document.body.classList.toggle("has-dms", Boolean(view.held));
  update($("dms"), dms, view);
  update($("channel"), messages.filter((m) => !m.dm), view);
  // Tab goes to the newest buttons, not through those of every old game.
  const newest = [":not(.private)", ".private"].map((kind) => [...$("channel").querySelectorAll(`article${kind}:has(.row)`)].pop());
  for (const article of document.querySelectorAll("article")) {
    for (const control of article.querySelectorAll("button, summary, a")) control.tabIndex = newest.includes(article) ? 0 : -1;
  }
  for (const pane of following) if (messages.length) pane.scrollTop = pane.scrollHeight;
  acted = false;
}

async function sit(name, place = channel) {
  watching?.abort();
  const { signal } = (watching = new AbortController());
  [seat, channel, acted] = [name, place, true];
  history.replaceState(null, "", "?" + new URLSearchParams({ seat, channel }));
  document.title = `${name} · liarsbot demo`;
  for (const id of ["channel", "dms", "complaint"]) $(id).replaceChildren();
  for (let have = ""; !signal.aborted; ) {
    try {
      const response = await fetch(`${base()}/view?${new URLSearchParams({ have, channel })}`, { signal });
      if (response.status === 404) return sit("Ana");
      const view = await response.json();
      if (signal.aborted) return;
      if ($("complaint").textContent === OFFLINE || (have && !have.startsWith(view.run))) return sit(name);
      have = view.version;
      draw(view);
    } catch {
      if (signal.aborted) return;
      [$("complaint").textContent, have] = [OFFLINE, ""];
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

let starting = Promise.resolve();
for (const button of document.querySelectorAll("[data-send]")) {
  button.onclick = () => (starting = starting.then(async () => {
    if (button.closest("#welcome") && (await post("practice"))) sit(seat, "practice");
    for (const command of button.dataset.send.split("; ")) await send(command);
  }));
}
$("modal").querySelector("form").onsubmit = () => post("submit", { text: $("modal-text").value });
$("language").onchange = () => post("language", { locale: $("language").value });
$("modal-cancel").onclick = () => $("modal").close();
setInterval(() => {
  for (const time of document.querySelectorAll("time")) {
    const text = fromNow(Date.parse(time.dateTime) / 1000);
    if (time.textContent !== text) time.textContent = text;
  }
}, 5000);
setUpComposer(complete, send);
sit(seat);
