// The large picture: its zoom, its scrolling and the marker on the selected pixel.

// Space that is kept between the marker and the viewport's edge, in CSS pixels.
const MARKER_MARGIN = 12;

const [viewport, picture, marker] = ["viewport", "picture", "marker"].map(byId);

function placeMarker(pixel) {
  marker.hidden = pixel === undefined;
  if (marker.hidden) return;
  const [x, y] = positionOf(pixel);
  styled(marker, { left: `${100 * x / frame.width}%`, top: `${100 * y / frame.height}%` });
}

function revealMarker() {
  if (!marker.hidden) reveal(viewport, marker, MARKER_MARGIN);
}

// The browser draws the picture from a whole CSS pixel, even if its box starts between two.
function pixelUnder({ clientX, clientY }) {
  const box = picture.getBoundingClientRect();
  return pixelAt(
    Math.floor((clientX - Math.round(box.left)) * frame.width / box.width),
    Math.floor((clientY - Math.round(box.top)) * frame.height / box.height));
}

// A whole-number scale keeps every pixel the same size.
function applyScale() {
  const room = viewport.getBoundingClientRect();
  const fit = Math.min(room.width / frame.width, room.height / frame.height);
  const scale = Number(byId("zoom").value) || Math.floor(fit) || fit;
  const [width, height] = [frame.width, frame.height].map(side => Math.max(Math.floor(side * scale), 1));
  styled(byId("zoomed"), { width: `${width}px`, height: `${height}px` });
  styled(marker, { width: `${scale}px`, height: `${scale}px` });
}

// Applies the chosen zoom and centres `pixel`, or else the pixel that is in the centre now.
function zoomTo(pixel) {
  const { left, top } = viewport.getBoundingClientRect();
  const [x, y] = positionOf(pixel ?? pixelUnder({ clientX: left + viewport.clientWidth / 2, clientY: top + viewport.clientHeight / 2 }));
  applyScale();
  viewport.scrollTo(
    (x + 0.5) * picture.offsetWidth / frame.width - viewport.clientWidth / 2,
    (y + 0.5) * picture.offsetHeight / frame.height - viewport.clientHeight / 2);
}

