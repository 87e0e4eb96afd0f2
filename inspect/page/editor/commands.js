// What can be done to the chosen node, by a button or by a key.

import {enterForm} from './dom.js';
import {announce, change, choose, chosen, doc, inTurn, textOf} from './store.js';
import {callee, fresh, hasRoom, treeNames, unused} from './vocabulary.js';

/**
 * @import {Item} from './outline.js'
 * @import {Change} from './store.js'
 * @import {Kind} from './vocabulary.js'
 * @typedef {'inside' | 'before' | 'after' | 'wrap' | 'become'} Where
 */

/** Returns where a new node goes unless it is said. @param {Item} item @returns {Where} */
export const usualPlace = item => (!item.parent || hasRoom(item) ? 'inside' : 'after');

/** @param {Item} item @param {Where} where */
export const pathFor = (item, where) => (where === 'inside' || !item.parent ? item.inside : item.beside(Number(where === 'after')));

/** @param {Kind} kind @param {Item} item @param {Where} where @returns {Change[]} */
export function adding(kind, item, where) {
  const Node = fresh(kind);
  if (where === 'wrap') return [{Op: 'wrap', At: item.path, Node}];
  if (where !== 'become') return [{Op: 'insert', At: pathFor(item, where), Node}];
  const lacking = (Node.Ports ?? []).filter(p => kind.tree || !item.get(p.Name));
  return [{Op: 'become', At: item.path, Name: Node.Kind}, ...lacking.map(p => ({Op: 'set', At: item.path, ...p}))];
}

/** Returns a command that changes the node that is chosen when its turn comes. @param {(item: Item, parent: Item) => Change[] | false} changes */
const onNode = changes => () => change(() => {
  const item = chosen();
  return (item?.parent && changes(item, item.parent)) || [];
});

export const remove = onNode(item => [{Op: 'remove', At: item.path}]);
export const unwrap = onNode(item => item.children.length > 0 && [{Op: 'unwrap', At: item.path}]);
export const moveUp = onNode((item, parent) => item !== parent.children[0] && [{Op: 'move', At: item.path, To: item.beside(-1)}]);
export const moveDown = onNode((item, parent) => item !== parent.children.at(-1) && [{Op: 'move', At: item.path, To: item.beside(2)}]);
export const moveOut = onNode((item, parent) => Boolean(parent.parent) && [{Op: 'move', At: item.path, To: parent.beside(1)}]);

export const moveIn = onNode((item, parent) => {
  const above = parent.children[parent.children.indexOf(item) - 1];
  return Boolean(above) && hasRoom(above) && [{Op: 'move', At: item.path, To: above.inside}];
});

/** Makes a branch a tree of its own, and calls that in its place. */
const moveToTree = onNode(item => {
  const Name = unused(item.get('name').replace(/[^\p{L}\d_]|^\d+/gu, '') || 'Branch', treeNames());
  return [
    {Op: 'addTree', Name}, {Op: 'move', At: item.path, To: [doc.trees.length, 0]},
    {Op: 'insert', At: item.path, Node: {Kind: 'SubTree', Ports: [{Name: 'ID', Value: Name}]}},
  ];
});

/** Runs a command that may add a tree, and then shows that tree with its name ready to be typed over. @param {() => Promise<boolean>} add */
async function addAndName(add) {
  const before = doc.trees.length;
  if (!await add() || doc.trees.length === before) return;
  choose([doc.trees.length - 1]);
  enterForm();
}

export const extract = () => addAndName(moveToTree);
export const addTree = () => addAndName(() => change(() => [{Op: 'addTree', Name: unused('NewTree', treeNames())}]));

/** The last text to be copied, for a page that may not use the system's clipboard. */
let copied = '';

export const copy = () => inTurn(async () => {
  if (!chosen()?.parent) return;
  copied = await textOf(doc.path);
  navigator.clipboard?.writeText(copied).catch(() => {});
});

export const cut = () => copy().then(done => done && remove());

export const paste = (text = '') => change(() => {
  const item = chosen();
  return item && [{Op: 'paste', At: pathFor(item, usualPlace(item)), Value: (navigator.clipboard ? text : copied) || text || copied}];
});

export function duplicate() {
  let Value = '';
  inTurn(async () => { Value = chosen()?.parent ? await textOf(doc.path) : ''; });
  return onNode(item => Boolean(Value) && [{Op: 'paste', At: item.beside(1), Value}])();
}

/** Shows the tree that a node stands for, and returns its name if it is in another file. @param {Item} item */
export function enter(item) {
  const tree = doc.trees.find(t => t.kind === callee(item));
  if (tree) choose(tree.path);
  return tree ? '' : callee(item);
}

/** @param {string} message */
export function refuse(message) {
  doc.failure = message;
  announce();
}
