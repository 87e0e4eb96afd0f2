// The kinds of nodes, to search, click and drag.

import {adding, usualPlace} from './commands.js';
import {fill, h, icon, refill} from './dom.js';
import {drag, phrases} from './drag.js';
import {change, chosen, doc, onChange} from './store.js';
import {family, iconOf, Role, treeKind, treeNames, vocabulary} from './vocabulary.js';

/**
 * @import {Where} from './commands.js'
 * @import {Kind} from './vocabulary.js'
 */

const titles = {
  usual: 'Common', game: 'This game', subtree: 'Subtrees', composite: 'Flow', condition: 'Conditions', decorator: 'Decorators', task: 'Tasks',
  query: 'Queries', points: 'Query points', test: 'Query tests', state: 'State machines',
};

/** These are listed first, as well as in their groups. */
const usual = ['Selector', 'Sequence', 'Parallel', 'If', 'Repeat', 'MoveTo', 'Wait', 'Script', 'Query', 'Grid', 'Hidden', 'Near'];

const search = h('input', {id: 'search', type: 'search', placeholder: 'Search nodes', ariaLabel: 'Search nodes', autocomplete: 'off', role: 'combobox', ariaExpanded: 'true'});
const list = h('div', {id: 'kinds', role: 'listbox', ariaLabel: 'Nodes'});
const [about, destination] = [h('p'), h('p', 'hint')];
export const palette = h('div', {id: 'palette'}, search, list, h('footer', {}, about, destination));

/** @type {Where | null} where the next node is to go, if a command has said */
let asked = null;
/** @type {{kind: Kind, element: HTMLElement}[]} */
let shown = [];
let active = 0;

/** Has the user pick a kind. @param {Where | null} where */
export function pick(where) {
  asked = chosen()?.parent ? where : null;
  palette.dispatchEvent(new Event('wanted', {bubbles: true}));
  search.focus();
  search.select();
  render();
}

/** @param {Kind} kind @param {Where | null} where */
function add(kind, where) {
  doc.key = '';
  change(() => {
    const item = chosen();
    return item && adding(kind, item, where ?? usualPlace(item));
  });
  leave();
}

function leave() {
  [asked, search.value] = [null, ''];
  document.getElementById('board')?.focus();
  render();
}

/** Returns how well a kind matches, less being better, or -1. @param {Kind} kind @param {string} text */
function match(kind, text) {
  const names = [kind.Name, ...kind.Aliases ?? []].map(name => name.toLowerCase());
  return [
    names.includes(text), names[0].startsWith(text), names.some(name => name.includes(text)),
    text.split(/\s+/).every(word => `${names} ${kind.Doc}`.toLowerCase().includes(word)),
  ].indexOf(true);
}

/** @param {number} i */
function highlight(i) {
  active = Math.max(Math.min(i, shown.length - 1), 0);
  shown.forEach(({element}, k) => { element.ariaSelected = String(k === active && document.activeElement === search); });
  search.setAttribute('aria-activedescendant', `kind-${active}`);
  if (document.activeElement === search) fill(about, shown[active]?.kind.Doc);
}

/** @param {Kind} kind */
function entry(kind) {
  const element = h('div', {
    id: `kind-${shown.length}`, className: `kind ${family(kind)}`, role: 'option',
    onpointerdown: event => drag(event, kind), onclick: () => add(kind, asked), onpointerenter: () => fill(about, kind.Doc), onpointerleave: () => fill(about),
  }, icon(iconOf(kind)), h('span', {}, kind.Name));
  shown.push({kind, element});
  return element;
}

/** @param {Kind} kind */
const groupOf = kind => (kind.Builtin || kind.tree ? family(kind).replace('service', 'decorator') : 'game');

function build() {
  const text = search.value.trim().toLowerCase();
  /** @param {Kind} kind */
  const lead = kind => (usual.indexOf(kind.Name) + 1 || usual.length + 1);
  const kinds = [...vocabulary.Kinds.filter(k => k.Role !== Role.subtree), ...treeNames().filter(name => name !== doc.trees[doc.path[0]]?.kind).map(treeKind)]
    .filter(kind => asked !== 'wrap' || kind.MaxChildren !== 0).sort((a, b) => lead(a) - lead(b));
  [shown, active] = [[], 0];
  if (text) {
    const found = kinds.filter(kind => match(kind, text) >= 0).sort((a, b) => match(a, text) - match(b, text));
    return found.length ? found.map(entry) : [h('p', 'hint', 'No node matches.')];
  }
  return Object.entries(titles).map(([group, title]) => {
    const members = kinds.filter(kind => (group === 'usual' ? kind.Builtin && usual.includes(kind.Name) : groupOf(kind) === group));
    return members.length > 0 && h('details', {open: true}, h('summary', {tabIndex: -1}, title), ...members.map(entry));
  });
}

function render() {
  refill(list, [search.value, asked === 'wrap', vocabulary.Kinds.length, treeNames(), doc.path[0]], build);
  highlight(active);
  const item = chosen();
  fill(destination, item && `Drag one, or click to put it ${phrases[asked ?? usualPlace(item)]} `, item && h('b', {}, item.kind));
  palette.classList.toggle('asked', asked !== null);
}

search.oninput = search.onfocus = render;
search.onblur = () => {
  fill(about);
  highlight(active);
};
list.addEventListener('mousedown', event => event.preventDefault()); // the search keeps the focus
search.addEventListener('keydown', event => {
  if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
    highlight(active + (event.key === 'ArrowDown' ? 1 : -1));
    shown[active]?.element.scrollIntoView({block: 'nearest'});
  } else if (event.key === 'Enter' && shown[active]) {
    add(shown[active].kind, asked);
  } else if (event.key === 'Escape') {
    leave();
  } else {
    return;
  }
  event.preventDefault();
});

let lastPath = '';

onChange(() => {
  if (lastPath !== String(doc.path) && document.activeElement !== search) asked = null;
  lastPath = String(doc.path);
  render();
});
