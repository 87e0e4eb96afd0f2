// One tree of the file as a graph of cards, lit by what the watched agent is doing.

import * as commands from './commands.js';
import {button, enterForm, h, icon, refill} from './dom.js';
import {drag} from './drag.js';
import {live, RUNNING, statuses} from './live.js';
import {same} from './outline.js';
import {pick} from './palette.js';
import {choose, chosen, doc, inTurn, itemAt, onChange, open} from './store.js';
import {callee, family, iconOf, kindOf, Role} from './vocabulary.js';

/** @import {Item} from './outline.js' */

const sheet = h('div', {id: 'sheet'});
export const board = h('div', {id: 'board', tabIndex: 0, role: 'tree', ariaLabel: 'The tree'}, sheet);
const tabs = h('div', {id: 'trees'});
const zoomLabel = button('100%', 'Fit the tree in view (0)', fit);
const unwatched = h('div', {id: 'unwatched'}, 'Click an agent on the map to see it run');
export const graph = h('div', {id: 'graph-view'}, tabs, board, unwatched,
  h('div', {id: 'zoomer', className: 'joined'}, button('−', 'Zoom out (-)', () => zoomBy(1 / 1.15)), zoomLabel, button('+', 'Zoom in (+)', () => zoomBy(1.15))));

/** @type {Map<string, HTMLElement>} by path */
const cards = new Map();
/** @type {Set<string>} the paths of the nodes whose children are hidden */
const folded = new Set();
let [zoom, zoomedByHand] = [1, false];

/** @param {number} factor */
function zoomBy(factor, byHand = true) {
  zoomedByHand = byHand;
  zoom = Math.min(Math.max(zoom * factor, 0.35), 1.6);
  sheet.style.zoom = String(zoom);
  zoomLabel.textContent = `${Math.round(100 * zoom)}%`;
}

/** Shrinks a wide tree as far as it stays easy to read, unless the user has chosen a size. */
function fitWidth() {
  const least = 0.8;
  if (zoomedByHand || !board.clientWidth) return;
  const wanted = Math.floor(20 * zoom * board.clientWidth / sheet.getBoundingClientRect().width) / 20;
  zoomBy(Math.min(Math.max(wanted, least), 1) / zoom, false);
}

function fit() {
  const box = sheet.getBoundingClientRect();
  const factor = Math.min(board.clientWidth / box.width, board.clientHeight / box.height, 1 / zoom);
  zoomBy(Math.abs(factor - 1) < 0.02 || zoom <= 0.35 ? 1 / zoom : factor);
}

/** Returns what a card says: its name, and under that its ports. @param {Item} item */
function caption(item) {
  const [first] = kindOf(item).Ports ?? [];
  const title = callee(item) || item.get('name') || item.kind;
  const ports = item.ports.filter(p => !/^(name|ID|_description|abort)$/.test(p.Name)).map(p => {
    const leads = !callee(item) && first && same(p.Name, first.Name) && (item.ports.length === 1 || Number.isNaN(Number(p.Value)));
    return leads ? `${item.is('Transition') ? '→ ' : ''}${p.Value}` : `${p.Name} ${p.Value}`;
  });
  return [title, [...(title === item.get('name') && !item.is('State') ? [item.kind] : []), ...ports].join(' · ')];
}

/** @param {Item} item */
function card(item) {
  const [kind, [title, detail], path] = [kindOf(item), caption(item), String(item.path)];
  const abort = item.get('abort');
  const element = item.parent
    ? h('div', `card ${family(kind)}`, icon(iconOf(kind)),
      h('div', {}, h('b', {}, title, abort && !same(abort, 'None') && h('em', {title: `Aborts: ${abort}`}, /^self$/i.test(abort) ? 'aborts self' : `aborts ${abort.replace(/priority/i, '').toLowerCase()}`)), detail && h('small', {}, detail)))
    : h('div', 'card root', icon('task'));
  Object.assign(element, {id: `node-${item.path.join('-')}`, role: 'treeitem', ariaLevel: item.path.length, ariaLabel: `${title} ${detail}`});
  element.title = [item.comment, item.get('_description'), `${title} ${detail}`, ...item.mistakes.map(m => m.mistake.Message)].filter(Boolean).join('\n');
  element.dataset.path = path;
  element.classList.toggle('wrong', item.mistakes.some(m => !m.mistake.warning));
  cards.set(path, element);
  return element;
}

/** @param {Item} item @returns {HTMLElement} */
function branch(item) {
  const kind = kindOf(item);
  const shut = folded.has(String(item.path)) && item.children.length > 0;
  const lacking = item.children.length < Math.max(kind.MinChildren, Number(item.is('Query') || kind.Role === Role.decorator));
  const slot = h('div', 'slot', item.parent ? '+ Add a child' : 'Drag a node here, or click one in the palette');
  slot.dataset.path = String(item.path);
  const knob = h('div', {className: shut ? 'knob shut' : 'knob', title: shut ? 'Unfold' : 'Fold'}, shut ? String(item.all().length - 1) : '');
  knob.dataset.path = String(item.path);
  return h('div', 'branch',
    h('div', 'head', item.parent && item.comment && h('div', {className: 'comment', title: item.comment}, item.comment), card(item), item.parent && item.children.length > 0 && knob),
    !shut && (item.children.length > 0 || lacking) && h('div', {className: 'limbs', role: 'group'}, ...item.children.map(branch), lacking && h('div', 'branch', h('div', 'head', slot))));
}

/** Shows the statuses, which change far more often than the tree. */
export function light() {
  unwatched.hidden = Boolean(live.agent) || !doc.trees.length;
  for (const [path, element] of cards) {
    const node = live.nodes.get(/** @type {Item} */ (itemAt(path.split(',').map(Number))));
    const status = node && !node.Stale ? statuses[node.Status] : 'idle';
    if (element.dataset.status !== status) element.dataset.status = status;
    element.classList.toggle('breakpoint', Boolean(node?.Breakpoint));
    element.closest('.branch')?.classList.toggle('active', status === 'running');
  }
  doc.trees.forEach((tree, i) => tabs.children[i]?.classList.toggle('busy', live.nodes.get(tree)?.Status === RUNNING));
}

new ResizeObserver(() => {
  fitWidth();
  cards.get(String(doc.path))?.scrollIntoView({block: 'nearest', inline: 'nearest'});
}).observe(board);

let [lastPath, lastText] = ['', ''];

onChange(() => {
  const [tree, item] = [doc.trees[doc.path[0]], chosen()];
  if (lastText !== doc.checked && lastText.split('\n').length !== doc.checked.split('\n').length) folded.clear();
  for (let above = item?.parent; above; above = above.parent) folded.delete(String(above.path));
  const wrong = doc.trees.map(t => t.all().some(n => n.mistakes.length));
  refill(tabs, [doc.trees.map(t => t.kind), wrong, doc.path[0]], () => [
    ...doc.trees.map((t, i) => Object.assign(button(t.kind, t.comment, () => choose(t.path), wrong[i] ? 'wrong' : ''), {ariaCurrent: String(t === tree)})),
    button('+', 'Add a tree', commands.addTree, 'add'),
  ]);
  refill(sheet, [doc.name, doc.checked, doc.mistakes, doc.path[0], [...folded]], () => {
    cards.clear();
    return [tree ? branch(tree) : h('p', 'hint', doc.name ? 'This file has no trees. Add one with +.' : 'This game has no trees.')];
  });
  if (lastText !== doc.checked || lastPath.split(',')[0] !== String(doc.path[0])) fitWidth();
  graph.classList.toggle('broken', doc.broken);
  const target = item?.is('Transition') && item.closest('StateMachine')?.all().find(n => n.is('State') && n.get('name') === item.get('to'));
  for (const [path, element] of cards) {
    element.ariaSelected = String(path === String(doc.path) && !doc.key);
    element.classList.toggle('target', Boolean(target) && path === String(target && target.path));
  }
  const element = cards.get(String(doc.path));
  board.setAttribute('aria-activedescendant', element?.id ?? '');
  if (lastPath !== String(doc.path)) {
    element?.scrollIntoView({block: 'nearest', inline: 'nearest'});
    tabs.children[doc.path[0]]?.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
  [lastPath, lastText] = [String(doc.path), doc.checked];
  light();
});

/** @param {Event} event */
function under(event) {
  const element = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest('[data-path]'));
  return {element, item: element ? itemAt((element.dataset.path ?? '').split(',').map(Number)) : undefined};
}

/** @param {Item} item */
function toggleFold(item) {
  if (!folded.delete(String(item.path))) folded.add(String(item.path));
  choose(item.path);
}

/** Opens the tree that a node calls, or else its form. @param {Item} item */
function openItem(item) {
  if (!callee(item)) return enterForm();
  const tree = commands.enter(item);
  return tree && open({tree});
}

board.addEventListener('pointerdown', event => {
  const {element, item} = under(event);
  if (item && element?.matches('.card')) {
    choose(item.path);
    if (item.parent) drag(event, item);
  } else if (!item && event.offsetX < board.clientWidth) {
    board.setPointerCapture(event.pointerId);
  }
});
board.addEventListener('pointermove', event => board.hasPointerCapture(event.pointerId) && board.scrollBy(-event.movementX, -event.movementY));
board.addEventListener('click', event => {
  const {element, item} = under(event);
  if (item && element?.matches('.knob')) toggleFold(item);
  if (item && element?.matches('.slot')) {
    choose(item.path);
    pick('inside');
  }
});
board.addEventListener('dblclick', event => {
  const {element, item} = under(event);
  if (item && element?.matches('.card')) openItem(item);
});
board.addEventListener('wheel', event => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-event.deltaY / 500));
}, {passive: false});

/** Returns a command that waits for the edits before it. @param {(item: Item) => unknown} act */
const withChosen = act => () => inTurn(async () => {
  const item = chosen();
  if (item) act(item);
});

/** @param {(item: Item) => Item | null | undefined} next */
const go = next => withChosen(item => choose((next(item) ?? item).path));

/** Returns the next sibling, or that of the nearest node above that has one. @param {Item} item @param {number} by @returns {Item | undefined} */
const neighbour = (item, by) => (item.parent ? itemAt(item.beside(by)) ?? neighbour(item.parent, by) : undefined);

/** @type {Record<string, () => unknown>} */
const keys = {
  'ArrowUp': go(item => neighbour(item, -1)), 'ArrowDown': go(item => neighbour(item, 1)), 'ArrowLeft': go(item => item.parent), 'ArrowRight': go(item => item.children[0]),
  'Home': go(() => doc.trees[doc.path[0]]), 'PageUp': go(() => doc.trees[doc.path[0] - 1]), 'PageDown': go(() => doc.trees[doc.path[0] + 1]),
  'Alt+ArrowUp': commands.moveUp, 'Alt+ArrowDown': commands.moveDown, 'Alt+ArrowLeft': commands.moveOut, 'Alt+ArrowRight': commands.moveIn,
  'a': () => pick(null), 'n': () => pick('after'), 'b': () => pick('before'), 'w': () => pick('wrap'), 'r': () => pick('become'), 'u': commands.unwrap, 's': commands.extract,
  'Enter': withChosen(openItem), 'F2': withChosen(() => enterForm('input')), 'f': withChosen(toggleFold),
  'Delete': commands.remove, 'Backspace': commands.remove, 'Ctrl+c': commands.copy, 'Ctrl+x': commands.cut, 'Ctrl+d': commands.duplicate,
  '+': () => zoomBy(1.15), '=': () => zoomBy(1.15), '-': () => zoomBy(1 / 1.15), '0': fit,
};

/**
 * The graph also takes the keys that would otherwise be lost, after a click on a button or on nothing that keeps the focus.
 * @param {Element | null} focus
 */
function listens(focus) {
  return focus === board || Boolean(board.offsetParent && !doc.key && focus?.matches('body, #bench button, .actions button') && getSelection()?.type !== 'Range');
}

addEventListener('keydown', event => {
  const name = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${event.key.length > 1 ? event.key : event.key.toLowerCase()}`;
  if (event.defaultPrevented || !Object.hasOwn(keys, name) || !listens(/** @type {Element} */ (event.target)) || (name === 'Enter' && event.target instanceof HTMLButtonElement)) return;
  event.preventDefault();
  board.focus();
  keys[name]();
});

addEventListener('paste', event => {
  if (!listens(document.activeElement)) return;
  event.preventDefault();
  board.focus();
  commands.paste(event.clipboardData?.getData('text/plain'));
});
