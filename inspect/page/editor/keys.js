// The list of the blackboard's keys, with the watched agent's values.

import {button, h, refill} from './dom.js';
import {addKey} from './form.js';
import {live} from './live.js';
import {choose, doc, onChange} from './store.js';
import {keys, keyTypes} from './vocabulary.js';

const list = h('div', {id: 'key-list'});
const name = h('input', {placeholder: 'Name of a new key', ariaLabel: 'Name of a new key', autocomplete: 'off'});

/** @param {string} type */
async function add(type) {
  if (await addKey(name.value.trim(), type) !== false) name.value = '';
}

export const keyList = h('div', {id: 'key-shelf', hidden: true}, list,
  h('footer', {}, name, h('div', 'chips', ...keyTypes.map(type => button(type, `Add a key of type ${type}`, () => add(type))))));

/** @type {Map<string, HTMLElement>} */
const values = new Map();

export function showValues() {
  for (const [key, element] of values) {
    const text = live.agent?.Moment.Keys?.find(k => k.Name === key)?.Value.replace(/(\.\d\d)\d+/g, '$1') ?? '';
    if (element.textContent !== text) element.textContent = text;
  }
}

onChange(() => {
  const own = doc.keys.map(key => ({name: key.kind, type: key.get('type') || 'name', wrong: key.mistakes.length > 0}));
  const others = [...keys()].filter(([key]) => !own.some(k => k.name === key) && !key.startsWith('_')).map(([key, type]) => ({name: key, type, wrong: false}));
  /** @param {typeof own[0]} key */
  const entry = key => {
    values.set(key.name, h('output'));
    return h('button', {name: key.name, className: key.wrong ? 'wrong' : '', onclick: () => choose(doc.path, key.name)}, h('b', {}, key.name), h('small', {}, key.type), values.get(key.name));
  };
  refill(list, [own, others], () => {
    values.clear();
    return [h('h3', {}, 'This file'), ...own.map(entry), !own.length && h('p', 'hint', 'It has no keys yet.'), others.length > 0 && h('h3', {}, 'The game'), ...others.map(entry)];
  });
  for (const element of list.querySelectorAll('button')) element.ariaCurrent = String(element.name === doc.key);
  showValues();
});
