// Holds the selection, in the address too so that it can be shared, and wires up the controls.

const byId = id => document.getElementById(id);
const picture = byId("picture");
const selection = {};
let buffers;

function fill(id, nodes) {
  byId(id).replaceChildren();
  for (const node of nodes) byId(id).append(node);
}

function select(wanted) {
  const changed = name => name in wanted && wanted[name] !== selection[name];
  const [isNewRow, isNewPixel] = [changed("row"), changed("pixel") || !("pixel" in selection)];
  const { row, view, pixel } = Object.assign(selection, wanted);
  if (isNewRow) {
    buffers = buffersAfter(rows[row].step);
    for (const { canvas, painter } of Object.values(VIEWS)) paint(canvas, painter(rows[row], buffers));
    fill("details", details(rows[row]));
    byId("steps").querySelector(`[data-row="${row}"]`).scrollIntoView({ block: "nearest" });
  }
  if (isNewPixel) fill("history", pixelHistory(pixel));
  for (const button of document.querySelectorAll("[data-row]")) {
    button.ariaCurrent = Number(button.dataset.row) === row;
    button.classList.toggle("later", Number(button.dataset.row) > row);
  }
  for (const [name, { tab }] of Object.entries(VIEWS)) tab.ariaPressed = name === view;
  picture.getContext("2d").drawImage(VIEWS[view].canvas, 0, 0);
  fill("legend", VIEWS[view].legend(buffers).map(([color, text]) => element("span", "", chip(color), text)));

  const place = pixel === undefined ? {} : { x: pixel % frame.width, y: Math.floor(pixel / frame.width) };
  byId("marker").hidden = pixel === undefined;
  styled(byId("marker"), { left: `${100 * place.x / frame.width}%`, top: `${100 * place.y / frame.height}%` });
  history.replaceState(null, "", `#${new URLSearchParams({ row, view, ...place })}`);
}

function selectFromAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const below = (name, end) => /^\d+$/.test(fields.get(name)) && fields.get(name) < end ? Number(fields.get(name)) : undefined;
  const pixel = below("y", frame.height) * frame.width + below("x", frame.width);
  select({
    row: below("row", rows.length) ?? rows.length - 1,
    view: Object.hasOwn(VIEWS, fields.get("view")) ? fields.get("view") : "color",
    pixel: Number.isNaN(pixel) ? undefined : pixel,
  });
}

// Whole numbers keep every pixel the same size.
function layOut() {
  const room = byId("room");
  const fit = Math.min(room.offsetWidth / frame.width, room.offsetHeight / frame.height);
  const scale = Number(byId("zoom").value) || Math.floor(fit) || fit;
  styled(byId("sheet"), { width: `${frame.width * scale}px`, height: `${frame.height * scale}px` });
  styled(byId("marker"), { width: `${scale}px`, height: `${scale}px` });
}

const clamp = (value, end) => Math.max(0, Math.min(value, end - 1));
const pixelAt = (x, y) => clamp(y, frame.height) * frame.width + clamp(x, frame.width);

function pixelUnder(event) {
  const box = picture.getBoundingClientRect();
  return pixelAt(
    Math.floor((event.clientX - box.left) * frame.width / box.width),
    Math.floor((event.clientY - box.top) * frame.height / box.height));
}

function onKey(event) {
  const [right, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  const view = Object.keys(VIEWS)[event.key - 1];
  if (event.target === byId("zoom") || event.ctrlKey || event.altKey || event.metaKey) return;
  if (view) {
    select({ view });
  } else if (down !== undefined && event.target === picture) {
    const pixel = selection.pixel ?? pixelAt(frame.width >> 1, frame.height >> 1);
    select({ pixel: pixelAt(pixel % frame.width + right, Math.floor(pixel / frame.width) + down) });
  } else if (down) {
    select({ row: clamp(selection.row + down, rows.length) });
  } else {
    return;
  }
  event.preventDefault();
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
  plural(fragments.pixel.length, frame.samples > 1 ? "sample" : "fragment"),
].filter(Boolean).join(" · ");

const size = { width: frame.width, height: frame.height };
Object.assign(picture, size);
for (const [index, [name, view]] of Object.entries(VIEWS).entries()) {
  view.canvas = Object.assign(element("canvas", ""), size, { id: name });
  view.tab = element("button", "", view.canvas, view.name, element("kbd", "quiet", index + 1));
  view.tab.onclick = () => select({ view: name });
  byId("tabs").append(view.tab);
}
fill("steps", stepList());

picture.onclick = event => select({ pixel: pixelUnder(event) });
picture.onmouseleave = () => fill("readout", []);
picture.onmousemove = event => {
  const pixel = pixelUnder(event);
  const place = `${pixel % frame.width}, ${Math.floor(pixel / frame.width)}: `;
  fill("readout", [element("span", "", place, ...contentsText(buffers.words[pixel], buffers.depths[pixel]))]);
};
document.onclick = event => {
  const button = event.target.closest("[data-row]");
  if (button) select({ row: Number(button.dataset.row) });
};
document.onkeydown = onKey;
byId("zoom").onchange = layOut;
new ResizeObserver(layOut).observe(byId("room"));
window.onhashchange = selectFromAddress;
layOut();
selectFromAddress();
