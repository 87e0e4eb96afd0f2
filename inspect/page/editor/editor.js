// The editor of trees and queries. It takes the page over from the inspector's panels, and shares their map.

import {save, showView, statusBar, toolbar} from './bars.js';
import {button, h} from './dom.js';
import {form, updateForm} from './form.js';
import {board, graph, light} from './graph.js';
import {keyList, showValues} from './keys.js';
import {follow, live} from './live.js';
import {palette, pick} from './palette.js';
import * as preview from './preview.js';
import * as store from './store.js';
import {textView} from './text.js';
import {learn} from './vocabulary.js';

/** @import {Agent} from './live.js' */

const {doc} = store;
let [opened, resumed, syncing, syncedAt, learnedFrom] = [false, false, false, 0, ''];

export const isEditing = () => location.hash === '#edit';

const shelves = [palette, keyList];
const shelfTabs = ['Nodes', 'Keys'].map((name, i) => button(name, '', () => showShelf(i)));
const modes = [button('Inspect', 'Watch an agent', () => { location.hash = ''; }), button('Edit', 'Edit the trees', () => { location.hash = 'edit'; })];

/** @param {number} shown */
function showShelf(shown) {
  shelves.forEach((shelf, i) => {
    shelf.hidden = i !== shown;
    shelfTabs[i].ariaSelected = String(i === shown);
  });
}

function showMode() {
  document.body.classList.toggle('editing', isEditing());
  modes.forEach((mode, i) => { mode.ariaPressed = String(Boolean(i) === isEditing()); });
  opened = false;
  preview.refresh(isEditing());
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const [key, typing] = [event.key.toLowerCase(), event.target instanceof HTMLInputElement && event.target.type !== 'checkbox'];
  /** @type {Record<string, (() => unknown) | false>} */
  const commands = {s: save, k: () => pick(null), enter: store.apply, y: !typing && store.redo, z: !typing && (event.shiftKey ? store.redo : store.undo)};
  if (!isEditing() || event.defaultPrevented || !(event.ctrlKey || event.metaKey) || event.altKey || !commands[key]) return;
  event.preventDefault();
  if (typing) board.focus(); // which commits the field
  commands[key]();
}

/** Adds the editor to the page. @param {preview.GameMap} map */
export function start(map) {
  preview.useMap(map);
  document.querySelector('h1')?.after(h('div', {id: 'modes', className: 'joined'}, ...modes));
  document.body.append(h('div', {id: 'editor'},
    h('section', {id: 'shelf'}, h('nav', {}, ...shelfTabs), ...shelves),
    h('section', {id: 'bench'}, toolbar, h('div', {id: 'views'}, graph, textView), statusBar), form));
  palette.addEventListener('wanted', () => showShelf(0));
  addEventListener('hashchange', showMode);
  addEventListener('keydown', shortcut);
  showShelf(0);
  showView('Graph');
  showMode();
}

function showLive() {
  follow(live.agent);
  light();
  updateForm();
  showValues();
}

store.onChange(() => {
  showLive();
  if (doc.name && learnedFrom !== doc.running) { // which may have declared keys
    learnedFrom = doc.running;
    store.inTurn(learn, true);
  }
});

/** Takes the game's latest state. @param {{Title: string, Agent: Agent | null}} state */
export function show(state) {
  const syncEvery = 1000;
  const tree = state.Agent?.Moment.Tree;
  const chosenAnew = state.Agent?.Name !== live.agent?.Name && doc.trees.some(t => t.kind === tree) && !store.chosen()?.closest('Query');
  live.agent = state.Agent;
  if (!isEditing()) return;
  if (!opened || chosenAnew) {
    const first = !opened;
    [opened, doc.game] = [true, state.Title];
    store.inTurn(learn);
    store.open(tree ? {tree} : {file: doc.name}).then(done => {
      opened = done;
      if (first) board.focus();
      if (done && !resumed) store.resume();
      resumed ||= done;
    });
  } else if (!syncing && performance.now() - syncedAt > syncEvery) {
    syncing = true;
    store.sync().then(() => { [syncing, syncedAt] = [false, performance.now()]; });
  }
  showLive();
  preview.refresh();
}
