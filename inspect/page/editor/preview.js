// The points of the query that is being edited, on the map. The game does not see it run.

import {button, counted, h, post, refill} from './dom.js';
import {live} from './live.js';
import {chosen, doc, onChange} from './store.js';

/**
 * @typedef {[number, number]} Place
 * @typedef {{X: number, Y: number}} Vec
 * @typedef {{At: Place, Score: number, Passed: number, Chosen: boolean}} Point
 * @typedef {{Name: string, Filters: boolean, Scores: boolean, Tested: number, Rejected: number}} Step
 * @typedef {{Asker: string, Error: string, Tile: number, Steps: Step[] | null, Points: Point[] | null, Handles: {Name: string, At: Place, Supposed: boolean}[] | null}} Preview
 * @typedef {object} GameMap what map.js offers
 * @property {{handles: object[], describe: ((x: number, y: number) => string) | null, paint: ((pen: CanvasRenderingContext2D) => void) | null}} overlay
 * @property {(at: Place) => number[]} toScreen
 * @property {(bounds: {Min: Vec, Max: Vec}) => void} frame
 * @property {() => () => void} keepView
 * @property {() => void} repaint
 */

export const results = h('div', {id: 'preview'});

/** @type {GameMap} */
let map;
/** @type {Preview | null} */
let shown = null;
/** @type {Record<string, Vec>} the handles that have been dragged */
let moves = {};
let [enabled, busy, sent, sentAt, framed] = [false, false, '', 0, ''];
/** @type {(() => void) | null} puts the map back as it was before the preview zoomed in */
let restoreView = null;

/** @param {GameMap} gameMap */
export function useMap(gameMap) { map = gameMap; }

/** @param {Point} point */
const passes = point => point.Passed === shown?.Steps?.length;

/** @param {CanvasRenderingContext2D} pen */
function paint(pen) {
  const points = shown?.Points ?? [];
  const [low, high] = points.filter(passes).reduce(([least, most], p) => [Math.min(least, p.Score), Math.max(most, p.Score)], [Infinity, -Infinity]);
  const radius = Math.min(Math.max(0.28 * (map.toScreen([shown?.Tile ?? 1, 0])[0] - map.toScreen([0, 0])[0]), 2), 6);
  /** @param {Point} point @param {number} size */
  const circle = (point, size) => {
    const [x, y] = map.toScreen(point.At);
    pen.beginPath();
    pen.arc(x, y, size, 0, 2 * Math.PI);
  };
  for (const point of points) {
    const share = high > low ? (point.Score - low) / (high - low) : 1;
    pen.fillStyle = passes(point) ? `hsl(${215 - 167 * share} 80% 62%)` : '#f4776a70';
    circle(point, passes(point) ? radius : radius / 2);
    pen.fill();
  }
  Object.assign(pen, {strokeStyle: '#fff', lineWidth: 2});
  for (const point of points.filter(p => p.Chosen)) {
    circle(point, radius + 3);
    pen.stroke();
  }
}

/** @param {number} x @param {number} y */
function describe(x, y) {
  const point = shown?.Points?.find(p => Math.hypot(map.toScreen(p.At)[0] - x, map.toScreen(p.At)[1] - y) < 6);
  if (!point) return '';
  return passes(point) ? `score ${point.Score.toFixed(2)}${point.Chosen ? ', chosen' : ''}` : `rejected by ${shown?.Steps?.[point.Passed].Name}`;
}

function zoom() {
  const places = [...shown?.Points ?? [], ...shown?.Handles ?? []].map(p => p.At);
  /** @param {(a: number, b: number) => number} pick @param {number} pad */
  const corner = (pick, pad) => ({X: places.reduce((v, p) => pick(v, p[0]), places[0][0]) + pad, Y: places.reduce((v, p) => pick(v, p[1]), places[0][1]) + pad});
  if (shown && places.length) map.frame({Min: corner(Math.min, -2 * shown.Tile), Max: corner(Math.max, 2 * shown.Tile)});
}

function summary() {
  if (!shown) return [];
  const [points, moved] = [shown.Points ?? [], Object.keys(moves).length > 0];
  const reset = () => {
    moves = {};
    refresh();
  };
  const supposed = (shown.Handles ?? []).filter(handle => handle.Supposed).map(handle => handle.Name);
  const cuts = (shown.Steps ?? []).filter(step => step.Rejected).map(step => `${step.Name} rejects ${step.Rejected}`);
  return [
    h('div', 'bar', h('b', {}, shown.Asker ? `${points.filter(passes).length} of ${counted(points.length, 'point')} pass` : 'No preview'),
      moved && button('Reset', 'Put the squares back', reset), shown.Asker && button('Zoom', 'Show the points on the map', zoom)),
    shown.Error && h('p', 'error', shown.Error),
    shown.Asker && h('p', 'doc', [...cuts, `Asked for ${shown.Asker}`, ...(supposed.length ? [`${supposed.join(', ')} is unset, so a place is supposed`] : []), 'Drag a square to move it.'].join('. ')),
  ];
}

function render() {
  const handles = (shown?.Handles ?? []).map(({Name, At}) => ({
    at: moves[Name] ? [moves[Name].X, moves[Name].Y] : At, label: Name, colour: Name === 'self' ? '#7fb0ff' : '#ff9d5c',
    move(/** @type {Vec} */ to) {
      moves[Name] = to;
      refresh();
    },
  }));
  Object.assign(map.overlay, shown ? {handles, describe, paint} : {handles, describe: null, paint: null});
  map.repaint();
  if (!results.matches(':active')) refill(results, summary().map(part => part && part.textContent), summary);
}

/** Asks again if the query, the agent or a handle has changed, and now and then since the game goes on. */
export async function refresh(on = enabled) {
  const every = 600;
  const query = (enabled = on) && !doc.broken && !doc.key ? chosen()?.closest('Query') : undefined;
  if (!query) {
    [sent, framed, moves] = ['', '', {}];
    restoreView?.();
    restoreView = null;
    if (!shown) return;
    shown = null;
    return render();
  }
  const request = {Name: doc.name, Text: doc.checked, At: query.path, Moves: moves};
  const [key, subject] = [JSON.stringify([request, live.agent?.Name]), `${query.path} ${live.agent?.Name}`];
  if (busy || (key === sent && performance.now() - sentAt < every)) return;
  [busy, sent] = [true, key];
  const answer = await post('preview', request).catch(error => ({Error: error.message}));
  [busy, sentAt] = [false, performance.now()];
  if (sent !== key) return;
  shown = answer;
  if (shown?.Points && framed !== subject) {
    framed = subject;
    restoreView ??= map.keepView();
    zoom();
  }
  render();
  await refresh();
}

onChange(() => void refresh());
