// What is above and below the graph: the file and its buttons, and how it stands.

import {button, counted, h, icon, refill} from './dom.js';
import * as store from './store.js';
import {goTo} from './text.js';

/** @import {Mistake} from './outline.js' */

const {doc} = store;

export function save() {
  if (doc.unsavable) return download();
  return store.save(n => confirm(`The file has ${counted(n, 'mistake')}. Save it all the same?`));
}

function download() {
  const href = URL.createObjectURL(new Blob([doc.text], {type: 'text/plain'}));
  h('a', {href, download: doc.name.replace(/.*\/| \(built in Go\)/g, '')}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const views = ['Graph', 'Text', 'Both'].map(name => button(name, `Show ${name === 'Both' ? 'the graph and the text' : `the ${name.toLowerCase()}`}`, () => showView(name)));

/** @param {string} name */
export function showView(name) {
  document.body.dataset.view = name.toLowerCase();
  for (const view of views) view.ariaPressed = String(view.textContent === name);
}

/** @param {string} id @param {HTMLButtonElement} element */
const named = (id, element) => Object.assign(element, {id, ariaLabel: element.textContent || element.title});

const file = h('select', {id: 'file', ariaLabel: 'File', onchange: () => store.open({file: file.value})});
const undo = named('undo', button(icon('undo'), 'Undo (Ctrl+Z)', store.undo));
const redo = named('redo', button(icon('redo'), 'Redo (Ctrl+Shift+Z)', store.redo));
const saver = named('save', button('Save', '', save, 'primary'));
export const toolbar = h('div', {id: 'toolbar'}, file, h('div', 'joined', ...views), h('div', 'joined', undo, redo), named('download', button(icon('download'), 'Download the text', download)), saver);

const conflict = h('div', {id: 'conflict', role: 'alert'});
const problems = h('div', {id: 'problems'});
const verdict = h('span', {id: 'verdict', role: 'status'});
const applier = named('apply', button('Apply', 'Load it into the game (Ctrl+Enter)', store.apply));
const reverter = named('revert', button('Revert', 'Go back to what the file holds', store.revert));
const auto = h('input', {type: 'checkbox', checked: true, onchange: () => (doc.live = auto.checked) && store.apply()});
export const statusBar = h('div', {id: 'status-bar'}, conflict, problems,
  h('div', 'bar', verdict, applier, reverter, h('label', {title: 'Apply each edit of the graph to the game at once'}, auto, ' Auto-apply')));

/** Works out what to say from the texts themselves, so that it cannot be stale. */
function standing() {
  const wrong = store.faults().length;
  if (!doc.name) return ['hint', ''];
  if (doc.text !== doc.checked) return ['hint', 'Checking…'];
  if (wrong) return ['error', `${counted(wrong, 'mistake')}, so not applied`];
  if (doc.conflict && doc.conflict.Running !== doc.text) return ['warning', 'The game is running theirs'];
  if (doc.text !== doc.running) return ['warning', 'Not applied yet'];
  return ['good', doc.text === doc.saved ? `Running${doc.unsavable ? '' : ', and saved'}` : 'Applied, but not saved'];
}

/** @param {Mistake} mistake */
async function visit(mistake) {
  if (mistake.File !== doc.name) await store.open({file: mistake.File});
  const item = doc.broken ? undefined : [...doc.keys, ...doc.trees.flatMap(t => t.all())].find(n => n.mistakes.some(m => m.mistake.Line === mistake.Line && m.mistake.Column === mistake.Column));
  if (item) store.choose(item.path.length ? item.path : doc.path, item.path.length ? '' : item.kind);
  else if (document.body.dataset.view === 'graph') showView('Both');
  if (document.body.dataset.view !== 'graph') goTo(mistake);
}

store.onChange(() => {
  refill(file, doc.files.map(f => f.Name), () => doc.files.map(f => h('option', {value: f.Name}, f.Name)));
  if (file.value !== doc.name) file.value = doc.name;
  [undo.disabled, redo.disabled] = [!doc.past.length, !doc.future.length];
  saver.disabled = doc.text === doc.saved || Boolean(doc.unsavable);
  saver.title = doc.unsavable ? `Download it instead: ${doc.unsavable}` : 'Write the file (Ctrl+S)';
  [verdict.className, verdict.textContent] = standing();
  applier.hidden = doc.text === doc.running || (doc.text === doc.checked && store.faults().length > 0);
  reverter.hidden = doc.text === doc.saved || !doc.saved.trim();

  const where = doc.conflict && (doc.conflict.Disk !== doc.saved ? 'on disk' : 'in the game, or in another tab');
  refill(conflict, where, () => (where ? [
    h('span', {}, `This file has been changed ${where}.`),
    button('Take theirs', 'Undo brings yours back', () => store.resolve(false)), button('Keep mine', 'Yours replaces theirs', () => store.resolve(true)),
  ] : []));
  const dismiss = () => {
    doc.failure = '';
    store.announce();
  };
  refill(problems, [doc.failure, doc.mistakes], () => [
    doc.failure && button(`Not done: ${doc.failure}.`, 'Dismiss', dismiss, 'error'),
    ...doc.mistakes.map(m => h('button', {className: m.warning ? 'warning' : 'error', onclick: () => visit(m)},
      h('code', {}, `${m.File === doc.name ? '' : `${m.File}:`}${m.Line}:${m.Column}`), ` ${m.Message}`)),
  ]);
});
