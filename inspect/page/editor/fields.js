// The controls of a form: a box that completes what is typed, a number, and a choice.

import {button, fill, h, refill} from './dom.js';
import {same} from './outline.js';

/**
 * @typedef {{text: string, note?: string, newKey?: string}} Suggestion newKey is the type of a key that picking it declares
 * @typedef {{element: HTMLElement, show: (value: string) => void}} Control
 * @typedef {(value: string, picked?: Suggestion) => unknown} Commit
 * @typedef {{label: string, placeholder?: string, suggest?: (word: string) => Suggestion[], expression?: boolean}} BoxOptions
 */

let boxes = 0;

/**
 * Enter, or leaving it, commits. In an expression a suggestion replaces the word at the caret, and elsewhere everything.
 * @param {BoxOptions} options @param {Commit} commit @returns {Control & {input: HTMLInputElement}}
 */
export function box({label, placeholder = '', suggest = () => [], expression = false}, commit) {
  const input = h('input', {ariaLabel: label, name: label, placeholder, autocomplete: 'off', spellcheck: false, role: 'combobox'});
  const menu = h('div', {id: `menu-${boxes++}`, className: 'menu', role: 'listbox', hidden: true, onmousedown: event => event.preventDefault()});
  /** @type {Suggestion[]} */
  let offered = [];
  let [known, active, typed] = ['', -1, false];

  const span = () => {
    const caret = input.selectionStart ?? 0;
    if (!expression || (!typed && /^\w*$/.test(input.value))) return [0, input.value.length];
    return [input.value.slice(0, caret).search(/[\p{L}\d_.]*$/u), caret + input.value.slice(caret).search(/[^\p{L}\d_]|$/u)];
  };
  const close = () => {
    [menu.hidden, input.ariaExpanded, active] = [true, 'false', -1];
  };
  /** @param {Suggestion} [picked] */
  const finish = picked => {
    close();
    typed = false;
    if (input.value !== known || picked?.newKey) commit(known = input.value, picked);
  };
  /** @param {Suggestion} suggestion */
  const take = suggestion => {
    const [start, end] = span();
    const goesOn = expression && typed && !suggestion.newKey;
    input.setRangeText(suggestion.text, start, end, 'end');
    if (goesOn) close();
    else finish(suggestion);
  };
  const offer = () => {
    const word = typed ? input.value.slice(span()[0], expression ? input.selectionStart ?? 0 : undefined) : '';
    offered = expression && !word && !/^\w*$/.test(input.value) ? [] : suggest(word).filter(s => s.text.toLowerCase().includes(word.toLowerCase()));
    fill(menu, ...offered.map((s, i) => h('div', {id: `${menu.id}-${i}`, role: 'option', ariaSelected: String(i === active), onclick: () => take(s)}, s.text, h('small', {}, s.note))));
    [menu.hidden, input.ariaExpanded] = [!offered.length, String(offered.length > 0)];
    input.setAttribute('aria-activedescendant', active < 0 ? '' : `${menu.id}-${active}`);
    (menu.children[active] ?? menu).scrollIntoView({block: 'nearest'});
  };

  input.setAttribute('aria-controls', menu.id);
  input.onclick = offer;
  input.oninput = () => {
    [typed, active] = [true, -1];
    offer();
  };
  input.onblur = () => finish();
  input.onkeydown = event => {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      active = Math.max(Math.min(active + (event.key === 'ArrowDown' ? 1 : -1), menu.hidden ? 0 : offered.length - 1), -1);
      offer();
    } else if (!menu.hidden && offered[active] && (event.key === 'Enter' || event.key === 'Tab')) {
      take(offered[active]);
    } else if (event.key === 'Tab' && !menu.hidden && typed && !offered[0].newKey && offered[0].text !== input.value.slice(...span())) {
      take(offered[0]);
    } else if (event.key === 'Enter') {
      finish();
    } else if (event.key === 'Escape' && (typed || !menu.hidden)) {
      if (menu.hidden) [input.value, typed] = [known, false];
      close();
    } else {
      return;
    }
    event.preventDefault();
  };
  return {
    input, element: h('div', 'box', input, menu),
    show(value) {
      known = value;
      if (!typed && input.value !== value) input.value = value;
    },
  };
}

/** A box with buttons that step its number. It takes a key or an expression too. @param {BoxOptions} options @param {Commit} commit @returns {Control} */
export function stepper(options, commit) {
  const {element, input, show} = box({...options, expression: true}, commit);
  /** @param {number} sign */
  const step = sign => {
    const value = input.value ? Number(input.value) : Number(options.placeholder) || 0;
    const size = Math.abs(value + sign * 0.01);
    if (Number.isNaN(value)) return;
    show(String(Number((value + sign * (size < 1 ? 0.1 : size < 3 ? 0.5 : size < 20 ? 1 : 5)).toFixed(6))));
    commit(input.value);
  };
  const buttons = [button('−', 'Less', () => step(-1)), button('+', 'More', () => step(1))].map(b => Object.assign(b, {tabIndex: -1}));
  return {element: h('div', 'stepper', element, ...buttons), show};
}

/** Picking the default leaves the port out of the file. @param {string} label @param {string[]} choices @param {string} usual @param {Commit} commit @returns {Control} */
export function choice(label, choices, usual, commit) {
  const element = h('div', {className: 'chips', role: 'group', ariaLabel: label});
  let now = '';
  refill(element, choices, () => choices.map(c => button(c, '', () => commit(same(c, usual) || (!usual && same(c, now)) ? '' : c))));
  return {
    element,
    show(value) {
      now = value;
      choices.forEach((c, i) => { element.children[i].ariaPressed = String(same(c, value || usual)); });
    },
  };
}
