// The file as text. The box is transparent, over a coloured copy of the lines that are in view.

import {fill, h} from './dom.js';
import {apply, choose, chosen, doc, onChange, type} from './store.js';

const LINE = 18; // pixels, as in editor.css

const area = h('textarea', {id: 'text', spellcheck: false, wrap: 'off', ariaLabel: "The file's text. Tab indents; press Escape first to leave by Tab."});
const lines = h('div', {id: 'lines', ariaHidden: 'true'});
export const textView = h('div', {id: 'text-view'}, lines, area);

const tokens = /((?<=^|\s)#.*|<!--.*)|("(?:[^"\\]|\\.)*"(?!:)|'[^']*')|((?<=<\/?)[\w.]+|"?\b[A-Z][\w.]*"?(?=:|\s*$|[,\]]))|("?\b[\w.]+"?(?=:\s|:$|="))|(-?\b\d[\d.]*\b)/g;
const classes = ['remark', 'quoted', 'name', 'port', 'figure'];

/** @param {string} line */
function coloured(line) {
  const parts = [];
  let at = 0;
  for (const match of line.length < 2000 ? line.matchAll(tokens) : []) {
    parts.push(line.slice(at, match.index), h('span', classes[match.slice(1).findIndex(Boolean)], match[0]));
    at = match.index + match[0].length;
  }
  return [...parts, line.slice(at)];
}

function paint() {
  if (!area.clientHeight) return;
  const first = Math.floor(area.scrollTop / LINE);
  const mistakes = doc.checked === doc.text ? doc.mistakes.filter(m => m.File === doc.name) : [];
  const current = doc.checked === doc.text && !doc.broken && chosen()?.line;
  lines.style.top = `${first * LINE - area.scrollTop}px`;
  lines.style.setProperty('--scroll', `${-area.scrollLeft}px`);
  fill(lines, ...area.value.split('\n').slice(first, first + area.clientHeight / LINE + 2).map((line, i) => {
    const number = first + i + 1;
    const marks = mistakes.filter(m => m.Line === number).map(m => {
      const mark = h('u', {}, /^[^\s,:}]*/.exec(line.slice(m.Column - 1))?.[0] || '  ');
      mark.style.left = `${Math.max(m.Column - 1, 0)}ch`;
      return mark;
    });
    return h('div', marks.length ? 'wrong' : number === current ? 'current' : '', h('i', {}, String(number)), h('p', {}, ...marks, ...coloured(line)));
  }));
}

/** @param {number} line */
function reveal(line) {
  const top = LINE * (line - 1);
  if (top < area.scrollTop || top > area.scrollTop + area.clientHeight - 2 * LINE) area.scrollTop = top - area.clientHeight / 3;
}

/** Puts the caret at a place. @param {{Line: number, Column: number}} place */
export function goTo({Line, Column}) {
  const at = area.value.split('\n').slice(0, Math.max(Line - 1, 0)).reduce((sum, line) => sum + line.length + 1, 0) + Math.max(Column - 1, 0);
  area.focus();
  area.setSelectionRange(at, at);
  reveal(Line);
}

/** Chooses the node that the caret is in. */
function followCaret() {
  const before = area.value.slice(0, area.selectionStart).split('\n');
  const [line, column] = [before.length, before[before.length - 1].length + 1];
  const all = doc.checked === doc.text && !doc.broken ? doc.trees.flatMap(tree => tree.all()) : [];
  const item = all.findLast(n => n.line === line && n.column <= column) ?? all.find(n => n.line === line) ?? all.findLast(n => n.line < line);
  if (item && item !== chosen()) choose(item.path);
}

/** Indents the selected lines, or takes their indentation back. With no selection, Tab types one level. @param {boolean} back */
function indent(back) {
  const {value, selectionStart: start, selectionEnd: end} = area;
  const level = /^\t/m.test(value) ? '\t' : '  ';
  if (start === end && !back) return area.setRangeText(level, start, end, 'end');
  const from = start && value.lastIndexOf('\n', start - 1) + 1;
  const old = value.slice(from, Math.max(end, from + level.length));
  const shifted = back ? old.replace(/^(\t| {1,2})/gm, '') : old.replace(/^(?=.)/gm, level);
  area.setRangeText(shifted, from, from + old.length, 'select');
  const caret = Math.max(start + shifted.length - old.length, from);
  return start === end && area.setSelectionRange(caret, caret);
}

let escaped = false;

area.addEventListener('keydown', event => {
  const leaving = escaped;
  escaped = event.key === 'Escape' || (escaped && event.key === 'Shift');
  if (event.key === 'Tab' && !leaving) {
    indent(event.shiftKey);
  } else if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
    apply();
  } else if (event.key === 'Enter' && !event.isComposing) {
    const line = area.value.slice(0, area.selectionStart).split('\n').pop() ?? '';
    area.setRangeText(`\n${/^\s*/.exec(line)?.[0]}`, area.selectionStart, area.selectionEnd, 'end');
    reveal(area.value.slice(0, area.selectionStart).split('\n').length);
  } else {
    return;
  }
  event.preventDefault();
  if (area.value !== doc.text) type(area.value);
});
area.oninput = () => type(area.value);
area.onkeyup = area.onpointerup = followCaret;
area.onscroll = paint;
new ResizeObserver(() => {
  if (document.activeElement !== area) reveal(chosen()?.line ?? 1);
  paint();
}).observe(area);

let lastPath = '';

onChange(() => {
  if (area.value !== doc.text) {
    // Only what differs is replaced, which keeps the caret and the scroll.
    const [old, text] = [area.value, doc.text];
    let [start, tail] = [0, 0];
    while (start < old.length && old[start] === text[start]) start++;
    while (tail < Math.min(old.length, text.length) - start && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    area.setRangeText(text.slice(start, text.length - tail), start, old.length - tail, old ? 'end' : 'start');
  }
  area.disabled = !doc.name;
  if (lastPath !== String(doc.path) && document.activeElement !== area) reveal(chosen()?.line ?? 1);
  lastPath = String(doc.path);
  paint();
});
