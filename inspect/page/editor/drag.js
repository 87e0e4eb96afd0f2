// Dragging a kind from the palette, or a node, to a place in the graph.

import {adding, pathFor} from './commands.js';
import {fill, h, icon} from './dom.js';
import {change, doc, itemAt} from './store.js';
import {family, hasRoom, iconOf, kindOf} from './vocabulary.js';

/**
 * @import {Where} from './commands.js'
 * @import {Item} from './outline.js'
 * @import {Kind} from './vocabulary.js'
 * @typedef {{item: Item, where: Where, element: HTMLElement}} Drop
 */

/** @type {Record<Where, string>} */
export const phrases = {inside: 'inside', before: 'before', after: 'after', wrap: 'round', become: 'in place of'};

/**
 * Returns the place that the pointer means. Between cards it goes by the nearest.
 * @param {HTMLElement} board @param {{x: number, y: number}} pointer @param {Kind} kind @param {Item} [moved]
 * @returns {Drop | undefined}
 */
function dropAt(board, {x, y}, kind, moved) {
  if (!board.contains(document.elementFromPoint(x, y))) return undefined;
  const [nearest] = [.../** @type {NodeListOf<HTMLElement>} */ (board.querySelectorAll('.card, .slot'))].map(element => {
    const box = element.getBoundingClientRect();
    return {element, box, gap: Math.hypot(Math.max(box.left - x, x - box.right, 0) / 3, Math.max(box.top - y, y - box.bottom, 0))};
  }).sort((a, b) => a.gap - b.gap);
  const item = nearest && itemAt((nearest.element.dataset.path ?? '').split(',').map(Number));
  if (!item || moved?.all().includes(item)) return undefined;
  const {element, box} = nearest;
  const [across, down] = [(x - box.left) / box.width, (y - box.top) / box.height];
  const wraps = !moved && kind.MaxChildren !== 0;
  /** @type {Where} */
  let where = down < 0.5 ? 'before' : 'after';
  if (element.matches('.slot') || !item.parent) where = 'inside';
  else if (down > 0.25 && down < 0.75 && wraps && (across < 0.25 || (!hasRoom(item) && across < 1))) where = 'wrap';
  else if (down > 0.25 && down < 0.75 && hasRoom(item)) where = 'inside';
  return {item, where, element};
}

/**
 * Follows the pointer from a press, which stays a click unless it moves.
 * @param {PointerEvent} press @param {Kind | Item} what
 */
export function drag(press, what) {
  const board = document.getElementById('board');
  if (press.button !== 0 || !board || doc.broken) return;
  const [kind, moved] = 'path' in what ? [kindOf(what), what] : [what, undefined];
  const hint = h('small');
  const ghost = h('div', `ghost ${family(kind)}`, icon(iconOf(kind)), kind.Name, hint);
  const ended = new AbortController();
  let pointer = {x: press.x, y: press.y};
  /** @type {Drop | undefined} */
  let drop;

  const aim = () => {
    delete drop?.element.dataset.drop;
    drop = dropAt(board, pointer, kind, moved);
    if (drop) drop.element.dataset.drop = drop.where;
    fill(hint, drop && `${phrases[drop.where]} ${drop.item.kind}`);
    ghost.style.translate = `${pointer.x + 12}px ${pointer.y + 12}px`;
  };
  const scroller = setInterval(() => {
    const box = board.getBoundingClientRect();
    /** @param {number} at @param {number} low @param {number} high */
    const push = (at, low, high) => 12 * (Number(at > high - 20) - Number(at < low + 20));
    if (!drop) return;
    board.scrollBy(push(pointer.x, box.left, box.right), push(pointer.y, box.top, box.bottom));
    aim();
  }, 50);
  const end = () => {
    ended.abort();
    clearInterval(scroller);
    ghost.remove();
    document.body.classList.remove('dragging');
    delete drop?.element.dataset.drop;
  };

  const options = {signal: ended.signal, capture: true};
  addEventListener('pointermove', event => {
    pointer = {x: event.x, y: event.y};
    if (!ghost.isConnected && Math.hypot(pointer.x - press.x, pointer.y - press.y) < 5) return;
    if (!ghost.isConnected) document.body.append(ghost);
    document.body.classList.add('dragging');
    aim();
  }, options);
  addEventListener('pointerup', () => {
    end();
    if (!drop) return;
    doc.key = '';
    change(moved ? [{Op: 'move', At: moved.path, To: pathFor(drop.item, drop.where)}] : adding(kind, drop.item, drop.where));
    board.focus();
  }, options);
  addEventListener('pointercancel', end, options);
  addEventListener('keydown', event => event.key === 'Escape' && end(), options);
}
