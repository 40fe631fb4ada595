// Builds the page and connects its controls.

const ARROWS = new Map([["ArrowLeft", [-1, 0]], ["ArrowRight", [1, 0]], ["ArrowUp", [0, -1]], ["ArrowDown", [0, 1]]]);
const PAGE_KEYS = new Map([["PageUp", -1], ["PageDown", 1], ["Home", -Infinity], ["End", Infinity]]);

function selectAndReveal(row) {
  select({ row: clamp(row, rows.length) });
  revealInList(rows[selection.row]);
}

function selectFromAddress() {
  select(readAddress());
  revealInList(rows[selection.row]);
  revealMarker();
}

function movePixel([right, down]) {
  const [x, y] = positionOf(selection.pixel ?? pixelAt(frame.width >> 1, frame.height >> 1));
  hoveredPixel = undefined;
  select({ pixel: pixelAt(x + right, y + down) });
  revealMarker();
}

function selectHistoryEntry(entry) {
  setTabStop(byId("events"), entry);
  selectAndReveal(Number(entry.dataset.row));
}

function moveInHistory(entry, down) {
  const next = (down > 0 ? entry.nextElementSibling : entry.previousElementSibling) ?? entry;
  selectHistoryEntry(next);
  reveal(byId("events"), next);
}

function onKey(event) {
  const { key, target } = event;
  const [arrow, tab] = [ARROWS.get(key), tabs[key - 1]];
  if (event.ctrlKey || event.altKey || event.metaKey) return;
  if (key === "Escape") rows[selection.row].button.focus({ preventScroll: true });
  // These two use the keys themselves, to choose a zoom and to scroll.
  else if (target === byId("zoom") || target === byId("details")) return;
  else if (tab) select({ view: tab.name });
  else if (PAGE_KEYS.has(key)) selectAndReveal(selection.row + PAGE_KEYS.get(key));
  else if (arrow && target === picture) movePixel(arrow);
  else if (arrow?.[1] && target.matches(".event")) moveInHistory(target, arrow[1]);
  else if (arrow?.[1]) selectAndReveal(selection.row + arrow[1]);
  else return;
  event.preventDefault();
}

function hover(pixel) {
  hoveredPixel = pixel;
  showReadout();
}

document.title = `${frame.title}: Serigraph frame ${frame.frame}`;
byId("title").textContent = frame.title;
byId("facts").textContent = [
  `frame ${frame.frame}`,
  `${frame.width} × ${frame.height}`,
  frame.depthBits ? `${frame.depthBits}-bit depth` : "no depth",
  frame.samples > 1 && `${frame.samples}× MSAA`,
  frame.dithers && "dithered",
  plural(frame.draws.length, "draw"),
  plural(fragmentCount, frame.samples > 1 ? "sample" : "fragment"),
].filter(Boolean).join(" · ");
fill("tabs", tabs.map(({ button }) => button));
fill("steps", stepList());
applyScale();
selectFromAddress();

for (const { name, button } of tabs) button.onclick = () => select({ view: name });
picture.onclick = event => select({ pixel: pixelUnder(event) });
picture.onmousemove = event => hover(pixelUnder(event));
picture.onmouseleave = () => hover(undefined);
picture.onfocus = () => picture.matches(":focus-visible") && requestAnimationFrame(revealMarker);
byId("steps").onclick = event => {
  const button = event.target.closest("[data-row]");
  if (button) select({ row: Number(button.dataset.row) });
};
byId("events").onclick = event => {
  const entry = event.target.closest("[data-row]");
  if (entry) selectHistoryEntry(entry);
};
byId("zoom").onchange = () => zoomTo(selection.pixel);
document.onkeydown = onKey;
window.onhashchange = selectFromAddress;
new ResizeObserver(() => {
  applyScale();
  revealMarker();
}).observe(viewport, { box: "border-box" });
