// These two functions are shorthand for finding and making DOM elements.

export function byId(id) {
  return document.getElementById(id);
}

// element makes an element with the given properties. Each child is a node, or a string that becomes plain text.
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children);
  return node;
}
