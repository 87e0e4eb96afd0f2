// The kinds of nodes and the keys that the game has, and what the editor makes of them.

import {post} from './dom.js';
import {same} from './outline.js';
import {doc} from './store.js';

/**
 * @import {Icon} from './dom.js'
 * @import {Item, Written} from './outline.js'
 * @typedef {{Name: string, Type: number, Key?: number, Required?: boolean, Default?: string, Choices?: string[] | null, Doc?: string}} Port
 * @typedef {{Name: string, Aliases?: string[] | null, Role: number, MinChildren: number, MaxChildren: number, Doc: string, Builtin: boolean, Ports: Port[] | null, tree?: string}} Kind
 */

export const Role = {task: 0, condition: 1, service: 2, decorator: 3, composite: 4, subtree: 5};
export const Type = {text: 0, number: 1, choice: 2, flag: 3, key: 4, place: 5, condition: 6, script: 7};
export const keyTypes = ['bool', 'int', 'float', 'vec', 'entity', 'name', 'points', 'event'];

/** @type {{Kinds: Kind[], Common: Port[], Steps: string[], Keys: [string, string][] | null}} */
export let vocabulary = {Kinds: [], Common: [], Steps: [], Keys: []};

/** @type {Map<string, Kind>} */
let byName = new Map();

export async function learn() {
  vocabulary = await post('vocabulary');
  byName = new Map(vocabulary.Kinds.flatMap(kind => [kind.Name, ...kind.Aliases ?? []].map(name => [name.toLowerCase(), kind])));
}

/** Returns the names of this file's trees, and of the others that are loaded. */
export const treeNames = () => [...new Set([...doc.trees.map(t => t.kind), ...doc.files.filter(f => f.Name !== doc.name).flatMap(f => f.Trees ?? [])])];

/** Returns the name of the tree that a node stands for, or ''. @param {Item} item */
export function callee(item) {
  if (item.is('SubTree') || item.is('SubTreePlus')) return item.get('ID');
  return item.parent && byName.get(item.kind.toLowerCase())?.Builtin !== false && treeNames().includes(item.kind) ? item.kind : '';
}

/** @param {string} name @returns {Kind} */
export function treeKind(name) {
  const tree = doc.trees.find(t => t.kind === name);
  const Ports = (tree?.ports ?? []).map(p => ({Name: p.Name, Type: Type.condition, Default: p.Value, Required: !p.Value, Doc: 'An argument: a key, a value or an expression.'}));
  return {Name: name, tree: name, Role: Role.subtree, MinChildren: 0, MaxChildren: 0, Doc: tree?.comment || 'Runs that tree in this place.', Builtin: false, Ports};
}

/** Returns a node's kind. One that is unknown is taken to hold anything. @param {Item} item @returns {Kind} */
export function kindOf(item) {
  const name = item.kind.toLowerCase();
  const known = byName.get(name) ?? byName.get(name.replace(/^builtin\./, ''));
  if (callee(item)) return treeKind(callee(item));
  return (item.parent && known) || {Name: item.kind, Role: Role.composite, MinChildren: item.parent ? 0 : 1, MaxChildren: -1, Doc: '', Builtin: false, Ports: []};
}

/** @param {Item} item */
export const hasRoom = item => kindOf(item).MaxChildren < 0 || item.children.length < kindOf(item).MaxChildren;

/** Returns what a kind is for, which is also its colour. @param {Kind} kind @returns {Icon} */
export function family(kind) {
  const name = kind.Name.replace(/^Builtin\./, '');
  if (kind.Builtin && /^(State|StateMachine|Transition)$/.test(name)) return 'state';
  if (kind.Builtin && name === 'Query') return 'query';
  if (vocabulary.Steps.some(step => same(step, name))) {
    if (kind.MaxChildren) return 'query';
    return kind.Ports?.some(p => p.Name === 'weight') || /^(Reachable|Where|WhereTarget|Tagged)$/.test(name) ? 'test' : 'points';
  }
  return /** @type {const} */ (['task', 'condition', 'service', 'decorator', 'composite', 'subtree'])[kind.Role];
}

/** @param {Kind} kind @returns {Icon} */
export function iconOf(kind) {
  const shapes = /** @type {const} */ (['selector', 'sequence', 'parallel', 'transition']);
  return (kind.Role === Role.composite && shapes.find(shape => kind.Name.toLowerCase().includes(shape))) || family(kind);
}

/** @type {Set<string>} each file with each key that it has had */
const declared = new Set();

/** Returns the type of each key, by its name. One that the file has lost is left out, though the game keeps it until it ends. */
export function keys() {
  for (const key of doc.keys) declared.add(`${doc.name} ${key.kind}`);
  const others = (vocabulary.Keys ?? []).filter(([name]) => !declared.has(`${doc.name} ${name}`));
  return new Map([...doc.keys.map(key => /** @type {const} */ ([key.kind, key.get('type') || 'name'])), ...others]);
}

/** Returns a name like the one given that is not taken. @param {string} name @param {string[]} taken */
export function unused(name, taken) {
  let n = 1;
  while (taken.includes(n > 1 ? name + n : name)) n++;
  return n > 1 ? name + n : name;
}

/** Returns a new node, with a first guess at each number that it cannot do without. @param {Kind} kind @returns {Written} */
export function fresh(kind) {
  if (kind.tree) return {Kind: 'SubTree', Ports: [{Name: 'ID', Value: kind.tree}]};
  /** @type {Record<string, number>} */
  const guesses = {radius: 6, reach: 10, distance: 8, min: 3, max: 6, count: 3, probability: 0.5};
  const Ports = (kind.Ports ?? []).filter(p => p.Required && p.Type === Type.number).map(p => ({Name: p.Name, Value: String(guesses[p.Name] ?? 1)}));
  if (kind.Builtin && kind.Name === 'State') Ports.push({Name: 'name', Value: unused('idle', doc.trees[doc.path[0]].all().map(item => item.get('name')))});
  return {Kind: kind.Name, Ports};
}
