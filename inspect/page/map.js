// The map: it replays the shapes that the game has drawn, under a camera of its own.

import {$, command, make, post} from './common.js';

const [RECT, DISC, RING, LINE, POLYGON, LABEL] = [0, 1, 2, 3, 4, 5];
const canvas = $('map');
const pen = canvas.getContext('2d');
const camera = {x: 0, y: 0, scale: 1};
const layers = new Set(['grid', 'sight', 'routes', 'formations', 'memories', 'noises', 'agents']);
const styles = new Map();
let shapes = new ArrayBuffer(0);
let bounds = null;
let dirty = false;
let whole = false; // the whole map is in view, and stays so if the panel is resized

// Others set these. A handle is {at, label, move}, and describe returns the text for a point under the pointer,
// and paint draws under the handles. listed says that the Query tab lists the points to draw.
export const overlay = {handles: [], marker: null, describe: null, paint: null, listed: false};

export const toScreen = ([x, y]) => [(x - camera.x) * camera.scale + canvas.clientWidth / 2, (y - camera.y) * camera.scale + canvas.clientHeight / 2];
const toWorld = (x, y) => ({X: (x - canvas.clientWidth / 2) / camera.scale + camera.x, Y: (y - canvas.clientHeight / 2) / camera.scale + camera.y});

export function frame({Min, Max}, margin = 0.94) {
  const [layerButtons, legend] = [$('layers').offsetWidth && 100, Math.max($('legend').parentElement.offsetHeight, 24)];
  camera.scale = margin * Math.min((canvas.clientWidth - layerButtons) / (Max.X - Min.X), (canvas.clientHeight - legend) / (Max.Y - Min.Y));
  centre([(Min.X + Max.X - layerButtons / camera.scale) / 2, (Min.Y + Max.Y + legend / camera.scale) / 2]);
  whole = Min === bounds.Min;
}

export function centre([x, y]) {
  whole = false;
  if (x != null && y != null) Object.assign(camera, {x, y});
  repaint();
}

// keepView returns a function that brings the present view back.
export function keepView() {
  const [kept, wasWhole] = [{...camera}, whole];
  return () => {
    if (wasWhole) return frame(bounds);
    camera.scale = kept.scale;
    centre([kept.x, kept.y]);
  };
}

export function showLayer(name, on) {
  layers[on ? 'add' : 'delete'](name);
  for (const button of $('layers').children) button.setAttribute('aria-pressed', layers.has(button.textContent));
}

// reveal brings a place to the middle, from near enough to make out one agent. A whole map that is near enough stays put.
export function reveal(at, tile) {
  const [x, y] = toScreen(at);
  if (whole && camera.scale >= 8 / tile && x > 0 && y > 0 && x < canvas.clientWidth && y < canvas.clientHeight) return;
  camera.scale = Math.max(camera.scale, 8 / tile);
  centre(at);
}

export function start(state) {
  if (JSON.stringify(state.Bounds) !== JSON.stringify(bounds)) frame(bounds = state.Bounds);
  if ($('layers').children.length) return;
  for (const name of state.Layers.split(',')) {
    $('layers').appendChild(make('button', name)).onclick = () => showLayer(name, !layers.has(name));
  }
  showLayer('grid', true);
  $('fit').onclick = () => frame(bounds);
}

export async function refresh() {
  if (!bounds) return;
  // The margin lets a pan go on before the next shapes come.
  const [w, h] = [canvas.clientWidth, canvas.clientHeight];
  const View = {Min: toWorld(-w / 8, -h / 8), Max: toWorld(w + w / 8, h + h / 8)};
  shapes = await post('shapes', {View, Pixel: 1 / camera.scale, Layers: [...layers].join(), Listed: overlay.listed});
  repaint();
}

export function repaint() {
  if (!dirty) requestAnimationFrame(paint);
  dirty = true;
}

function style(colour) {
  if (styles.size > 4096) styles.clear();
  if (!styles.has(colour)) styles.set(colour, `#${colour.toString(16).padStart(8, '0')}`);
  return styles.get(colour);
}

function paint() {
  dirty = false;
  const ratio = devicePixelRatio;
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.font = `${11 * ratio}px ui-monospace, monospace`;
  pen.textBaseline = 'top';
  pen.lineWidth = ratio;
  const [left, top] = toScreen([0, 0]);
  if (bounds) {
    const [x, y] = toScreen([bounds.Min.X, bounds.Min.Y]);
    pen.fillStyle = '#1b1f28';
    pen.fillRect(x * ratio, y * ratio, (bounds.Max.X - bounds.Min.X) * camera.scale * ratio, (bounds.Max.Y - bounds.Min.Y) * camera.scale * ratio);
  }
  paintShapes(camera.scale * ratio, left * ratio, top * ratio);
  pen.scale(ratio, ratio);
  overlay.paint?.(pen);
  paintOverlay();
}

function paintShapes(k, left, top) {
  const words = new Uint32Array(shapes);
  const f = new Float32Array(shapes);
  let last = -1;
  for (let i = 0; i < words.length; i += 2 + (words[i] >>> 8)) {
    const end = i + 2 + (words[i] >>> 8);
    const x = f[i + 2] * k + left;
    const y = f[i + 3] * k + top;
    if (words[i + 1] !== last) pen.fillStyle = pen.strokeStyle = style(last = words[i + 1]);
    const kind = words[i] & 255;
    if (kind === RECT) { // snapped to pixels, so that neighbours leave no seam
      const [x0, y0] = [Math.round(x), Math.round(y)];
      pen.fillRect(x0, y0, Math.max(Math.round(f[i + 4] * k + left) - x0, 1), Math.max(Math.round(f[i + 5] * k + top) - y0, 1));
    } else if (kind === DISC && f[i + 4] * k < 1.6) { // a path for each of a crowd would be slow
      pen.fillRect(Math.round(x) - 1, Math.round(y) - 1, 2, 2);
    } else if (kind === LABEL) {
      pen.fillText(String.fromCodePoint(...f.subarray(i + 4, end)), x, y);
    } else {
      pen.beginPath();
      if (kind === DISC || kind === RING) pen.arc(x, y, f[i + 4] * k, 0, 2 * Math.PI);
      else for (let j = i + 2; j < end; j += 2) pen.lineTo(f[j] * k + left, f[j + 1] * k + top);
      if (kind === LINE || kind === RING) pen.stroke();
      else if (kind === DISC || kind === POLYGON) pen.fill();
    }
  }
}

function paintOverlay() {
  pen.font = '12px system-ui, sans-serif';
  pen.lineWidth = 2;
  const written = [];
  for (const {at, label, colour = '#ffffff'} of [...overlay.handles, overlay.marker].filter(Boolean)) {
    const [x, y] = toScreen(at);
    const box = {left: x + 13, right: x + 13 + pen.measureText(label).width, top: y - 6};
    const overlaps = other => other.left < box.right && box.left < other.right && Math.abs(other.top - box.top) < 13;
    while (written.some(overlaps)) box.top += 4;
    written.push(box);
    pen.strokeStyle = '#16191f';
    pen.strokeText(label, box.left, box.top);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.fillText(label, box.left, box.top);
    pen.strokeRect(x - 8, y - 8, 16, 16);
  }
}

const handleAt = ({offsetX, offsetY}) => overlay.handles.findLast(h => Math.hypot(...toScreen(h.at).map((v, i) => v - [offsetX, offsetY][i])) < 13);
let drag = null;

// dragging reports whether a handle is held.
export const dragging = () => Boolean(drag?.handle);

canvas.onpointerdown = event => {
  canvas.setPointerCapture(event.pointerId);
  drag = {x: event.offsetX, y: event.offsetY, moved: false, handle: handleAt(event)};
};

canvas.onpointermove = event => {
  const {offsetX: x, offsetY: y} = event;
  const text = !drag && overlay.describe?.(x, y);
  Object.assign($('tip'), {hidden: !text, textContent: text || ''});
  Object.assign($('tip').style, {left: `${x + 14}px`, top: `${y + 14}px`});
  canvas.style.cursor = drag?.moved || handleAt(event) ? 'move' : '';
  if (!drag || (!drag.moved && Math.hypot(x - drag.x, y - drag.y) < 4)) return;
  if (drag.handle) {
    drag.handle.move(toWorld(x, y));
  } else {
    $('follow').checked = false;
    centre([camera.x - (x - drag.x) / camera.scale, camera.y - (y - drag.y) / camera.scale]);
  }
  Object.assign(drag, {x, y, moved: true});
};

canvas.onpointerup = event => {
  if (drag && !drag.moved && !drag.handle) command('select', {At: toWorld(event.offsetX, event.offsetY), Within: 14 / camera.scale});
  drag = null;
};

canvas.onpointerleave = () => { $('tip').hidden = true; };

canvas.addEventListener('wheel', event => {
  event.preventDefault();
  if (!bounds) return;
  const before = toWorld(event.offsetX, event.offsetY);
  const fit = canvas.clientWidth / (bounds.Max.X - bounds.Min.X);
  camera.scale = Math.max(fit / 20, Math.min(camera.scale * Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), fit * 2000));
  const after = toWorld(event.offsetX, event.offsetY);
  centre([camera.x + before.X - after.X, camera.y + before.Y - after.Y]);
}, {passive: false});

new ResizeObserver(() => (whole ? frame(bounds) : repaint())).observe(canvas);
