// What every part of the page uses. Text from the game only ever becomes a text node.

export const $ = id => document.getElementById(id);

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

// refill replaces an element's children only if their source has changed, which keeps clicks and selections.
export function refill(element, source, build) {
  const key = JSON.stringify(source);
  if (element.source !== key) {
    element.source = key;
    element.replaceChildren(...build());
  }
}

export async function post(route, body = {}) {
  const response = await fetch(`api/${route}`, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)});
  if (!response.ok) throw new Error((await response.text()).trim());
  return route === 'shapes' ? response.arrayBuffer() : response.json();
}

let noticeUntil = 0;

export function complain(error) {
  $('notice').textContent = error instanceof TypeError ? 'The game cannot be reached.' : error.message;
  noticeUntil = performance.now() + 2500;
}

export function notify(text) {
  if (performance.now() > noticeUntil) $('notice').textContent = text;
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
