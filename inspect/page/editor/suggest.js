// What may be written in a port.

import {doc} from './store.js';
import {keys, keyTypes, treeNames, Type} from './vocabulary.js';

/**
 * @import {Suggestion} from './fields.js'
 * @import {Item} from './outline.js'
 * @import {Port} from './vocabulary.js'
 */

/** Keys that most trees come to need, so that one can be begun without typing. */
const usualKeys = {enemy: 'entity', threat: 'vec', cover: 'vec', post: 'vec', hp: 'float', alert: 'bool'};
const properties = ['position', 'velocity', 'facing', 'team', 'alive', 'visible'];

/** Returns the types of keys that suit a port. @param {Item} item @param {Port} port */
export function typesFor(item, port) {
  if (port.Type === Type.key && port.Key) return [keyTypes[port.Key - 1]];
  if (port.Type === Type.place || item.is('Query')) return port.Type === Type.number ? ['float', 'int'] : ['vec', 'entity', 'points'];
  return port.Type === Type.number ? ['float', 'int'] : keyTypes;
}

/** @param {Item} item @param {Port} port @param {string} word what has been typed of it @returns {Suggestion[]} */
export function suggest(item, port, word) {
  const known = keys();
  if (port.Name === 'ID') return treeNames().map(text => ({text, note: 'tree'}));
  if (item.is('Transition') && port.Name === 'to') return (item.closest('StateMachine')?.all() ?? []).filter(n => n.is('State')).map(n => ({text: n.get('name'), note: 'state'}));
  if (port.Type === Type.choice) return (port.Choices ?? []).map(text => ({text}));
  if (port.Type === Type.text && port.Name === 'name') return [];
  const [owner, member] = word.split('.');
  if (member !== undefined) return known.get(owner) === 'entity' || owner === 'self' ? properties.map(p => ({text: `${owner}.${p}`})) : [];

  const types = typesFor(item, port);
  const isExpression = port.Type === Type.condition || port.Type === Type.script;
  /** @type {Suggestion[]} */
  const found = [
    ...doc.trees[item.path[0]].ports.map(p => ({text: p.Name, note: 'parameter'})),
    ...[...known].filter(([name, type]) => types.includes(type) && !name.startsWith('_')).map(([text, note]) => ({text, note})),
    ...(port.Type === Type.place ? [{text: 'self', note: 'the agent'}] : []),
    ...(isExpression && word ? doc.keys.flatMap(key => key.get('values').split(/,\s*/).filter(Boolean).map(value => ({text: `"${value}"`, note: key.kind}))) : []),
  ];
  if (port.Type === Type.text || port.Type === Type.number) return word || port.Type === Type.text ? found : [];
  const isNew = !isExpression && /^[\p{L}_][\p{L}\d_]*$/u.test(word) && !found.some(s => s.text === word) && !known.has(word);
  const fresh = isNew ? types.map(type => [word, type]) : Object.entries(usualKeys).filter(([name, type]) => !word && !known.has(name) && types.includes(type));
  return [...found, ...fresh.map(([text, newKey]) => ({text, newKey, note: `new ${newKey} key`}))];
}
