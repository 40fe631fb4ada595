// Holds the selected row, view and pixel, and updates the panels when they change.

// A larger frame is subsampled for the tabs, so that a step paints only one picture at full size.
const THUMBNAIL_SIDE = 320;

// `null` differs from any pixel and from `undefined`, so the first selection fills the history.
const selection = { row: null, view: null, pixel: null };
// The pixel under the pointer, until a key moves the selected one.
let hoveredPixel;

const picturePainter = new Painter(picture, 1);
const tabs = Object.entries(VIEWS).map(([name, view], index) => {
  const canvas = Object.assign(element("canvas", ""), { id: name });
  const button = element("button", "", canvas, view.name, element("kbd", "quiet", index + 1));
  const painter = new Painter(canvas, Math.ceil(Math.max(frame.width, frame.height) / THUMBNAIL_SIDE));
  return { name, button, painter };
});

function showReadout() {
  const pixel = hoveredPixel ?? selection.pixel;
  fill("readout", pixel === undefined ? [] : [
    element("span", "", `${positionOf(pixel).join(", ")}: `, ...contentsText(buffers.words[pixel], buffers.depths[pixel])),
  ]);
}

// This scrolls neither the list nor the picture, because the pointer may have just clicked there.
function select(wanted) {
  const [isNewRow, isNewView, isNewPixel] = ["row", "view", "pixel"].map(name => name in wanted && wanted[name] !== selection[name]);
  const { row, view, pixel } = Object.assign(selection, wanted);
  if (isNewRow) {
    const [changed, withFates] = [moveBuffersTo(rows[row].step), findFatesOf(rows[row])];
    if (!isNewView) picturePainter.update(VIEWS[view], view === "fates" ? [changed, ...withFates] : [changed]);
    for (const { name, painter } of tabs) painter.paint(VIEWS[name]);
    fill("details", details(rows[row]));
    markInList(rows[row]);
  }
  if (isNewView) {
    picturePainter.paint(VIEWS[view]);
    for (const { name, button } of tabs) button.ariaPressed = name === view;
  }
  if (isNewRow || isNewView) {
    fill("legend", VIEWS[view].legend().map(([color, text]) => element("span", "", chip(color), text)));
  }
  if (isNewPixel) {
    showHistory(pixel);
    placeMarker(pixel);
  }
  markInHistory(row);
  showReadout();
  writeAddress(selection);
}

