// What the editor's parts share. A user's text only ever becomes a text node.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(Partial<GlobalEventHandlers> & Record<string, unknown>) | string} [properties] or its classes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), typeof properties === 'string' ? {className: properties} : properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter(child => typeof child === 'string' || child instanceof Node));
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Builds an element's children again only if their source has changed, which keeps clicks and the focus.
 * @param {Element} element @param {unknown} source @param {() => Child[]} build
 */
export function refill(element, source, build) {
  const key = JSON.stringify(source);
  if (sources.get(element) === key) return;
  sources.set(element, key);
  fill(element, ...build());
}

/** @param {Child} label @param {string} title @param {() => unknown} action */
export const button = (label, title, action, className = '') => h('button', {type: 'button', title, className, onclick: () => void action()}, label);

const icons = {
  composite: 'M2 8h4m0 0V3.5h8M6 8h8M6 8v4.5h8', selector: 'M5.5 6a2.5 2.5 0 1 1 3.7 2.2C8.4 8.7 8 9.2 8 10m0 2.5v.2', sequence: 'M2.5 8h11M9.5 4l4 4-4 4',
  parallel: 'M2.5 5h11M11 2.5 13.5 5 11 7.5M2.5 11h11M11 8.5l2.5 2.5-2.5 2.5', decorator: 'M13 8a5 5 0 1 1-1.6-3.7M12 1.8v3h-3', condition: 'M8 2l6 6-6 6-6-6z',
  task: 'M5 3.5v9L12.5 8z', service: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3l2 1.5', query: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14',
  points: 'M4 4h.1M8 4h.1M12 4h.1M4 8h.1M8 8h.1M12 8h.1M4 12h.1M8 12h.1M12 12h.1', test: 'M2.5 3h11L9.5 8.5V13l-3-1.5v-3z', state: 'M5.5 4h5a4 4 0 0 1 0 8h-5a4 4 0 0 1 0-8',
  transition: 'M2.5 12C3 6 7 5 13 5m-3-3 3 3-3 3', subtree: 'M2.5 2.5h7v7h-7zM6.5 12v1.5h7v-7H12', key: 'M5 8a2.5 2.5 0 1 0 0 .1M5 8h9m-2.5 0v3',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7', redo: 'M10.5 3l3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3', download: 'M8 2.5V10M4.5 7 8 10.5 11.5 7M3 13.5h10',
};

/** @typedef {keyof typeof icons} Icon */

/** @param {Icon} name */
export function icon(name) {
  const space = 'http://www.w3.org/2000/svg';
  const [svg, path] = [document.createElementNS(space, 'svg'), document.createElementNS(space, 'path')];
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('class', `icon ${name}`);
  path.setAttribute('d', icons[name]);
  svg.append(path);
  return svg;
}

/** Goes to the form's first control, with its text chosen so that typing replaces it. */
export function enterForm(controls = 'input, button') {
  const first = /** @type {HTMLElement | null} */ (document.querySelector(`#form .field :is(${controls})`));
  first?.focus();
  if (first instanceof HTMLInputElement) first.select();
}

/** Sets what lies between backquotes as code. @param {string} text */
export const prose = text => text.split('`').map((part, i) => (i % 2 ? h('code', {}, part) : part));

/** @param {number} n @param {string} noun */
export const counted = (n, noun) => `${n} ${noun}${n === 1 ? '' : 's'}`;

/** @param {string} route @param {object} body @returns {Promise<any>} */
export async function post(route, body = {}) {
  const request = {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)};
  const response = await fetch(`api/${route}`, request).catch(() => null);
  if (!response) throw new Error('the game cannot be reached');
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}
