// This is the body of a function that describes what the demo's page shows. Its result is a screen, in screen_test.go.

const pane = document.querySelector("#channel-scroll").getBoundingClientRect();

function isInView(node) {
  const box = node.getBoundingClientRect();
  // Positions are fractional, but a pane scrolls by whole pixels.
  return box.top >= pane.top - 1 && box.bottom <= pane.bottom + 1;
}

function describeLine(line) {
  const bold = [...line.querySelectorAll("strong")].map((part) => part.textContent);
  return { text: line.textContent, bold, inView: isInView(line) };
}

function describeControl(control) {
  return {
    id: control.dataset.control ?? "",
    label: control.textContent,
    isMenu: control.classList.contains("menu"),
    disabled: Boolean(control.disabled),
    inView: isInView(control),
  };
}

function describeMessage(article) {
  const mentions = [...article.querySelectorAll("p .mention")].map((mention) => mention.textContent);
  return {
    id: article.id.slice(1),
    private: article.classList.contains("private"),
    lastMention: mentions.findLast((mention) => mention.startsWith("@")) ?? "",
    lines: [...article.querySelectorAll("p")].map(describeLine),
    controls: [...article.querySelectorAll(".row > *"), ...article.querySelectorAll("p a")].map(describeControl),
  };
}

return JSON.stringify({
  messages: [...document.querySelectorAll("#channel article")].map(describeMessage),
  scrollTop: document.querySelector("#channel-scroll").scrollTop,
  pinned: document.querySelector("#dms .pinned")?.innerText ?? "",
  sheet: document.querySelector("dialog[open]")?.id ?? "",
  typed: document.querySelector("#box").value,
  complaint: document.querySelector("#complaint").textContent,
});
