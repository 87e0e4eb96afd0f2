// What every part of the page uses. Text from the game only ever becomes a text node.

/** @param {string} id */
export const $ = id => /** @type {HTMLElement} */ (document.getElementById(id));

export const statuses = ['idle', 'running', 'succeeded', 'failed', 'skipped', 'aborted'];

// make returns an element. The tag may have classes, as in "p.hint".
export function make(tag, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export const row = (cell, ...values) => make('tr', ...values.map(v => make(cell, v)));

// prose sets what lies between backquotes as code.
export const prose = text => text.split('`').map((part, i) => (i % 2 ? make('code', part) : part));

export const fixed = (value, digits = 2) => (value == null ? '–' : value.toFixed(digits));

export function meter(share) {
  const bar = make('div.meter');
  bar.style.width = `${100 * Math.min(share || 0, 1)}%`;
  return bar;
}

// brief shortens the long numbers in a text, and marks those that it has cut.
export const brief = text => text.replace(/(\d\.0*\d\d)\d{2,}(e[-+]?\d+)?/g, '$1…$2');

// A click is lost if its element is replaced between the press and the release.
let pressed = null;
addEventListener('pointerdown', event => { pressed = event.target; }, true);
addEventListener('click', () => { pressed = null; }, true);
for (const kind of ['pointerup', 'pointercancel', 'blur']) {
  addEventListener(kind, event => {
    const released = pressed;
    if (kind !== 'blur' || event.target === window) setTimeout(() => { if (pressed === released) pressed = null; });
  }, true);
}

// pointedAt reports whether the pointer is on an element, whose parts should then stay where they are.
export const pointedAt = element => element.contains(pressed) || (element.matches(':hover') && matchMedia('not (pointer: coarse)').matches);

// refill replaces an element's children only if their source has changed, and not in the middle of a click.
export function refill(element, source, build) {
  const key = JSON.stringify(source);
  if (element.source !== key && !element.contains(pressed)) {
    element.source = key;
    element.replaceChildren(...build());
  }
}

// rewrite is replaceChildren for what has no handlers. It changes the nodes that are there, and so keeps a selection.
export function rewrite(element, ...children) {
  children.forEach((child, i) => {
    const fresh = child instanceof Node ? child : new Text(child);
    const old = element.childNodes[i];
    if (!old) {
      element.append(fresh);
    } else if (old.nodeName !== fresh.nodeName) {
      old.replaceWith(fresh);
    } else if (old instanceof Text) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else {
      Object.assign(old, {className: fresh.className, title: fresh.title}).style.cssText = fresh.style.cssText;
      rewrite(old, ...fresh.childNodes);
    }
  });
  while (element.childNodes.length > children.length) element.lastChild.remove();
}

export async function post(route, body = {}) {
  const response = await fetch(`api/${route}`, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)});
  if (!response.ok) throw new Error((await response.text()).trim());
  return route === 'shapes' ? response.arrayBuffer() : response.json();
}

let noticeUntil = 0;

function announce(text) {
  $('notice').hidden = !text;
  rewrite($('notice'), text);
}

export function complain(error) {
  announce(error instanceof TypeError ? 'The game cannot be reached. This is the last that was seen of it.' : error.message);
  noticeUntil = performance.now() + 2500;
}

export function notify(text) {
  if (performance.now() > noticeUntil) announce(text);
}

export const command = (route, body) => post(route, body).catch(complain);

// repeat runs work again and again, never two at once, and not while the page is hidden.
export async function repeat(milliseconds, work) {
  for (;;) {
    const rest = new Promise(resolve => setTimeout(resolve, milliseconds));
    try {
      await work();
    } catch (error) {
      complain(error);
      await new Promise(resolve => setTimeout(resolve, 1000));
    }
    await rest;
    await new Promise(requestAnimationFrame);
  }
}
