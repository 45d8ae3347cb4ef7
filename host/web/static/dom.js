// Building the page. Text only ever goes in as text, so a name or a card cannot be markup.

export const byId = (id) => document.getElementById(id);

/** An element from "tag.class.class", optional attributes, and children. Empty children are left out. */
export function h(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.className = classes.filter(Boolean).join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) element[name] = value;
      else if (name.startsWith("--")) element.style.setProperty(name, value);
      else if (value !== undefined) element.setAttribute(name, value);
    }
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const drawnFrom = new WeakMap();

/** Redraw a part only when what it shows has changed, so a screen reader keeps its place. True if it did. */
export function draw(id, facts, build) {
  const part = byId(id);
  const summary = JSON.stringify([facts]);
  if (drawnFrom.get(part) === summary) return false;
  drawnFrom.set(part, summary);
  const focused = part.contains(document.activeElement) && document.activeElement;
  part.textContent = "";
  part.append(...present([build()]));
  if (focused && focused !== part) {
    const same = [...part.querySelectorAll("[data-key]")].find((e) => e.dataset.key === focused.dataset.key);
    (same ?? part).focus({ preventScroll: true });
  }
  return true;
}

/** Have a screen reader say something public. Secrets are read only when their owner goes to them. */
export function announce(text) {
  const log = byId("spoken");
  log.append(h("p", text));
  while (log.children.length > 4) log.firstChild.remove();
}
