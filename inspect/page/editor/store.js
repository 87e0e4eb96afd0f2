// The open file. Its text is the one document: the graph asks the game to change the text, and shows what comes back.

import {post} from './dom.js';
import {read} from './outline.js';

/**
 * @import {Item, Mistake, Written} from './outline.js'
 * @typedef {{Op: string, At?: number[], To?: number[], Name?: string, Field?: string, Value?: string, Node?: Written}} Change
 * @typedef {{Name: string, Trees: string[] | null}} Source
 * @typedef {{Files: Source[] | null, Running: string, Origin: string, Disk: string, Unsavable: string}} Sources
 * @typedef {{text: string, path: number[]}} Step
 */

export const doc = {
  game: '', name: '', text: '',
  /** The texts that this page last knew the game to run, and the file to hold. It replaces no others. */
  running: '', saved: '',
  /** Whether the text has changes that were made here, and whether each is applied at once. */
  own: false, live: true,
  /** The text that the outline and the mistakes are of, and whether its syntax is broken, which leaves an old outline. */
  checked: '', broken: false,
  /** @type {Item[]} */ keys: [],
  /** @type {Item[]} */ trees: [],
  /** @type {Mistake[]} */ mistakes: [],
  /** @type {Source[]} */ files: [],
  /** @type {Sources | null} what someone else has made of the file meanwhile */ conflict: null,
  unsavable: '', failure: '',
  /** The chosen node or tree, or else the chosen key. */
  path: [0], key: '',
  /** @type {Step[]} */ past: [],
  /** @type {Step[]} */ future: [],
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export const onChange = listener => listeners.push(listener);

export const announce = () => listeners.forEach(listener => listener());

/** @param {number[]} path @returns {Item | undefined} */
export const itemAt = path => path.slice(1).reduce((item, i) => item?.children[i], doc.trees[path[0]]);

export const chosen = () => itemAt(doc.path);

export const faults = () => doc.mistakes.filter(m => !m.warning);

/** @param {number[]} path */
export function choose(path, key = '') {
  Object.assign(doc, {path, key});
  announce();
}

let queue = Promise.resolve();

/**
 * Runs requests in order, so that each works on the text that the last one left. It resolves to whether this one did.
 * @param {() => Promise<unknown>} work
 */
export function inTurn(work, quietly = false) {
  const done = queue.then(work).then(() => true, error => {
    if (!quietly) doc.failure = error.message;
    return false;
  });
  queue = done.then(announce).catch(reportError);
  return done;
}

const draftKey = () => `noumiso draft: ${doc.game}: ${doc.name}`;

/** The session's storage is this tab's own, and the local one outlives it. */
function keepDraft() {
  const draft = JSON.stringify({text: doc.text, running: doc.running, saved: doc.saved});
  try {
    const last = sessionStorage.getItem(draftKey());
    for (const storage of [sessionStorage, localStorage]) {
      if (doc.own && doc.text !== doc.saved) storage.setItem(draftKey(), draft);
      else if (storage.getItem(draftKey()) === last) storage.removeItem(draftKey());
    }
  } catch {
    doc.failure = 'the browser cannot keep this draft, so save or download it before you leave';
  }
}

/** @returns {{text: string, running: string, saved: string} | null} */
function findDraft() {
  try {
    return JSON.parse(sessionStorage.getItem(draftKey()) ?? localStorage.getItem(draftKey()) ?? 'null');
  } catch {
    return null;
  }
}

const historyKey = () => `noumiso history: ${doc.game}: ${doc.name}`;

/** Keeps the steps to undo and redo for when this tab comes back to the file, or as many of the nearest as fit. */
function keepHistory() {
  const room = 1e6; // characters, so that drafts still fit
  const pack = (/** @type {number} */ most) => JSON.stringify({text: doc.text, past: doc.past.slice(-most), future: doc.future.slice(-most)});
  let most = 256;
  while (most > 1 && pack(most).length > room) most /= 2;
  try {
    if (doc.past.length || doc.future.length) sessionStorage.setItem(historyKey(), pack(most));
  } catch {
    // The draft matters more, and is kept apart.
  }
}

/** Takes those steps back, unless the text has changed meanwhile. They then leave the room to drafts. */
function restoreHistory() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(historyKey()) ?? 'null');
    sessionStorage.removeItem(historyKey());
    if (kept?.text === doc.text) Object.assign(doc, {past: kept.past, future: kept.future});
  } catch {
    // A browser that refuses storage starts with none.
  }
}

addEventListener('pagehide', keepHistory);

/** Makes the present text a step to come back to. */
function remember() {
  const most = 200;
  doc.past = [...doc.past.slice(1 - most), {text: doc.text, path: doc.path}];
  Object.assign(doc, {future: [], own: true, failure: ''});
}

/** Has the game make some changes to the text, and check the result. @param {Change[]} Changes @param {boolean} Apply */
async function submit(Changes, Apply) {
  const Text = doc.text;
  const reply = await post('edit', {Name: doc.name, Text, Changes, Apply, Over: doc.running});
  if (reply.Running === reply.Text) doc.running = reply.Running;
  if (doc.text !== Text) return reply; // more has been typed meanwhile
  if (Changes.length && reply.Text !== Text) remember();
  doc.key = Changes.find(c => c.Op === 'renameKey' && c.Name === doc.key)?.Value?.trim() ?? doc.key;
  doc.mistakes = [...reply.Mistakes ?? [], ...(reply.Warnings ?? []).map((/** @type {Mistake} */ m) => ({...m, warning: true}))];
  Object.assign(doc, {text: reply.Text, checked: reply.Text, broken: !reply.Outline, path: reply.At ?? doc.path});
  if (reply.Outline) Object.assign(doc, read(reply.Outline, doc.mistakes.filter(m => m.File === doc.name)));
  while (doc.path.length && !chosen()) {
    const last = doc.path[doc.path.length - 1];
    doc.path = last > 0 ? [...doc.path.slice(0, -1), last - 1] : doc.path.slice(0, -1);
  }
  if (!doc.path.length) doc.path = [0];
  keepDraft();
  return reply;
}

/**
 * Makes changes as one step. Given a function, it asks that for them when their turn comes, since keys may be pressed
 * faster than the game answers.
 * @param {Change[] | (() => Change[] | undefined)} changes
 */
export const change = changes => inTurn(async () => {
  const list = typeof changes === 'function' ? changes() : changes;
  if (list?.length) await submit(list, doc.live);
});

/** Returns the text of a node. @param {number[]} At @returns {Promise<string>} */
export const textOf = async At => (await post('edit', {Name: doc.name, Text: doc.text, Changes: [{Op: 'copy', At}]})).Copied;

export const apply = () => inTurn(() => submit([], true));

let [typedAt, timer] = [0, 0];

/** Takes a text that is being typed. It is not applied, since a half-typed key would be declared for good. @param {string} text */
export function type(text) {
  const [burst, pause] = [1000, 300];
  if (performance.now() - typedAt > burst || doc.future.length || !doc.own) remember();
  [doc.text, typedAt] = [text, performance.now()];
  keepDraft();
  clearTimeout(timer);
  timer = setTimeout(() => inTurn(() => submit([], false)), pause);
  announce();
}

/** @param {'past' | 'future'} from @param {'past' | 'future'} to */
const travel = (from, to) => inTurn(async () => {
  const step = doc[from].pop();
  if (!step) return;
  const wasRunning = doc.text === doc.running;
  doc[to].push({text: doc.text, path: doc.path});
  Object.assign(doc, step, {own: true, failure: ''});
  typedAt = 0;
  await submit([], doc.live && (wasRunning || document.activeElement?.tagName !== 'TEXTAREA'));
});

export const undo = () => travel('past', 'future');
export const redo = () => travel('future', 'past');

/** Returns the text that an empty file starts with. @param {string} file */
function starter(file) {
  const name = /(\p{L}[\p{L}\d_]*)[^/]*\.\w+$/u.exec(file)?.[1] ?? 'Main';
  if (/\.json$/i.test(file)) return `{\n  "version": 1,\n  "trees": {\n    "${name}": []\n  }\n}\n`;
  if (/\.ya?ml$/i.test(file)) return `version: 1\n\ntrees:\n  ${name}:\n`;
  return `<?xml version="1.0"?>\n<root BTCPP_format="4">\n  <BehaviorTree ID="${name}"/>\n</root>\n`;
}

/** Opens a file, or else the one that has a tree, or else the first. @param {{file?: string, tree?: string}} wanted */
export const open = ({file, tree = ''}) => inTurn(async () => {
  doc.files = (await post('sources')).Files ?? [];
  const name = (doc.files.find(f => f.Name === file) ?? doc.files.find(f => f.Trees?.includes(tree)) ?? doc.files[0])?.Name;
  if (name && name !== doc.name) {
    /** @type {Sources} */
    const now = await post('sources', {Name: name});
    const text = now.Running.trim() ? now.Running : starter(name);
    keepHistory();
    Object.assign(doc, {name, text, running: now.Running, saved: now.Origin, own: false, conflict: null, failure: '', path: [0], key: '', past: [], future: [], keys: [], trees: []});
    const draft = findDraft();
    if (draft && draft.text !== now.Disk) {
      if (draft.text !== text) remember();
      Object.assign(doc, draft, {own: true}, now.Running === now.Origin && {running: now.Running});
    }
    restoreHistory();
    await submit([], false);
    await reconcile(now);
  }
  const index = doc.trees.findIndex(t => t.kind === tree);
  if (index >= 0 && index !== doc.path[0]) doc.path = [index];
});

const placeKey = () => `noumiso place: ${doc.game}`;

/** Goes back to the file and the node that were chosen before the page was reloaded, and notes them from then on. */
export async function resume() {
  try {
    const place = JSON.parse(sessionStorage.getItem(placeKey()) ?? 'null');
    addEventListener('pagehide', () => sessionStorage.setItem(placeKey(), JSON.stringify({file: doc.name, path: doc.path})));
    if (place && await open({file: place.file}) && doc.name === place.file && itemAt(place.path)) choose(place.path);
  } catch {
    // A browser that refuses storage starts at the top.
  }
}

/** Takes someone else's text in place of ours, as a step that can be undone. @param {Sources} now */
async function adopt(now) {
  const text = now.Disk !== doc.saved && now.Disk.trim() ? now.Disk : now.Running;
  if (text !== doc.text) remember();
  Object.assign(doc, {text, running: now.Running, saved: now.Disk, own: false, conflict: null});
  await submit([], doc.live);
}

/** Follows a change on disk or in another tab, unless that would lose changes that were made here. @param {Sources} now */
async function reconcile(now) {
  Object.assign(doc, {files: now.Files ?? [], unsavable: now.Unsavable, conflict: null});
  if (now.Running === doc.text) doc.running = doc.text;
  if (now.Disk === doc.text) doc.saved = doc.text;
  if (now.Running === doc.running && now.Disk === doc.saved) return;
  const unsaved = doc.text !== doc.saved && (doc.own || (now.Disk !== doc.saved && now.Disk !== now.Running));
  if (unsaved) doc.conflict = now;
  else await adopt(now);
}

async function look() {
  /** @type {Sources} */
  const now = await post('sources', {Name: doc.name});
  if (now.Files?.some(f => f.Name === doc.name)) return reconcile(now);
  open({}); // the game has been restarted without this file, whose draft is kept
  throw new Error(`the game no longer has ${doc.name}`);
}

export const sync = () => inTurn(async () => doc.name && look(), true);

/** Ends a conflict. @param {boolean} keepOurs */
export const resolve = keepOurs => inTurn(async () => {
  const now = doc.conflict;
  if (!now) return;
  if (!keepOurs) return adopt(now);
  Object.assign(doc, {running: now.Running, saved: now.Disk, conflict: null, own: true});
  await submit([], doc.live);
});

/** Goes back to what the file holds. */
export const revert = () => inTurn(async () => {
  remember();
  doc.text = doc.saved.trim() ? doc.saved : starter(doc.name);
  await submit([], true);
});

/** @param {(mistakes: number) => boolean} despite asks whether to save a text with mistakes */
export const save = despite => inTurn(async () => {
  await look();
  if (doc.conflict) return;
  await submit([], true);
  const Text = doc.text;
  if (faults().length && !despite(faults().length)) return;
  if ((await post('save', {Name: doc.name, Text, Over: doc.saved})).Saved) Object.assign(doc, {saved: Text, own: doc.text !== Text, failure: ''});
  keepDraft();
  await look();
});
