// Helpers that the panels share. Names reach the page only as text nodes.

const STEP_NAMES = { Start: "Clear and 2D backdrop", Overlay: "2D overlay" };

const byId = id => document.getElementById(id);

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children.filter(child => child !== false));
  return node;
}

function styled(node, style) {
  Object.assign(node.style, style);
  return node;
}

function fill(id, nodes) {
  byId(id).replaceChildren();
  for (const node of nodes) byId(id).append(node);
}

// Scrolls `pane` as little as possible to show `node`. `scrollIntoView` could scroll the page too.
function reveal(pane, node, margin = 0) {
  const [outer, inner] = [pane.getBoundingClientRect(), node.getBoundingClientRect()];
  const shift = (start, end, length) => start < margin ? start - margin : Math.min(Math.max(end + margin - length, 0), start);
  pane.scrollBy(
    shift(inner.left - outer.left, inner.right - outer.left, pane.clientWidth),
    shift(inner.top - outer.top, inner.bottom - outer.top, pane.clientHeight));
}

// A button that selects a row. Arrow keys move within a list, so Tab stops at only one button of it.
function rowButton(row, className, ...children) {
  const button = Object.assign(element("button", className, ...children), { tabIndex: -1 });
  button.dataset.row = row;
  return button;
}

// Makes `button` the tab stop of `pane`, and moves the focus to it if the focus is in `pane`.
function setTabStop(pane, button) {
  pane.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  button.tabIndex = 0;
  if (pane.contains(document.activeElement)) button.focus({ preventScroll: true });
}

const css = color => `rgb(${color})`;
const chip = word => styled(element("span", "chip"), { background: css(channelsOf(word)) });
const hex = word => "#" + channelsOf(word).map(channel => channel.toString(16).padStart(2, "0")).join("");
const swatch = word => element("span", "swatch", chip(word), hex(word));
const queueText = draw => `Queue ${draw.queue}` + (draw.queueName === `${draw.queue}` ? "" : ` (${draw.queueName})`);
const distanceText = draw => draw.distance === null ? "clip space" : `distance ${draw.distance.toFixed(3)}`;
const rowName = ({ step, pass, draw }) => pass ? `${draw.name} · ${pass.name}` : STEP_NAMES[step.kind];

function contentsText(word, depth) {
  return [swatch(word), frame.depthBits > 0 && `  depth ${depth}`, frame.hasStencil && `  stencil ${stencilOf(word)}`];
}

