// The editor of a tree's text. Nothing is written to disk.

import {$, complain, make, post} from './common.js';

const text = $('text');
const drafts = new Map(); // by file, what has been typed but not applied
let sources = [];
let mistakes = [];
let timer = 0;

// open shows the file of a tree, or of the domain that the tree belongs to.
export async function open(tree) {
  sources = (await post('sources')) ?? [];
  const before = $('file').value;
  $('file').replaceChildren(...sources.map(s => Object.assign(make('option', s.Name), {value: s.Name})));
  const own = sources.find(s => s.Trees?.includes(tree));
  if (drafts.has(before) || own || before) $('file').value = drafts.has(before) ? before : own?.Name ?? before;
  load();
}

function load() {
  const name = $('file').value;
  text.value = drafts.get(name) ?? sources.find(s => s.Name === name)?.Text ?? '';
  text.disabled = $('apply').disabled = !name;
  mistakes = [];
  $('verdict').replaceChildren(make('p.hint', name ? 'Changes apply to the running game, and are not saved to any file.' : 'This game has no trees.'));
  number();
}

function number() {
  const own = Map.groupBy(mistakes.filter(m => m.File === $('file').value), m => m.Line);
  $('lines').replaceChildren(...text.value.split('\n').map((line, i) => {
    const marks = (own.get(i + 1) ?? []).map(m => {
      const mark = make('u', line.slice(m.Column - 1).match(/^[^\s,:}]*/)[0] || '  ');
      mark.style.setProperty('--column', Math.max(m.Column - 1, 0));
      return mark;
    });
    return make(marks.length ? 'div.wrong' : 'div', String(i + 1).padStart(4), ...marks);
  }));
  text.onscroll();
}

function goTo({Line, Column}) {
  const at = text.value.split('\n').slice(0, Line - 1).reduce((sum, line) => sum + line.length + 1, 0) + Column - 1;
  text.focus();
  text.setSelectionRange(at, at);
  text.scrollTop = 18 * Line - text.clientHeight / 2;
}

async function submit(Apply) {
  clearTimeout(timer);
  const [Name, Text] = [$('file').value, text.value];
  const found = await post('edit', {Name, Text, Apply});
  if (Apply && !found.length) sources.find(s => s.Name === Name).Text = Text;
  if (Name !== $('file').value || Text !== text.value) return;
  if (Apply && !found.length) drafts.delete(Name);
  mistakes = found;
  number();
  $('verdict').replaceChildren(
    found.length ? make('p', Apply ? 'Not applied; the old trees run on.' : '') : make('p.good', Apply ? 'Applied.' : 'No mistakes.'),
    ...found.map(m => Object.assign(make('p.error', `${m.File === Name ? '' : `${m.File}:`}${m.Line}:${m.Column} ${m.Message}`), {onclick: () => goTo(m)})));
  if (Apply && found[0]?.File === Name) goTo(found[0]);
}

text.onscroll = () => {
  $('lines').style.top = `${-text.scrollTop}px`;
  for (const mark of $('lines').querySelectorAll('u')) mark.style.marginLeft = `${-text.scrollLeft}px`;
};

text.oninput = () => {
  drafts.set($('file').value, text.value);
  number();
  clearTimeout(timer);
  timer = setTimeout(() => submit(false).catch(complain), 500);
};

text.onkeydown = event => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) $('apply').click();
};

$('apply').onclick = () => submit(true).catch(complain);
$('file').onchange = load;
$('revert').onclick = () => {
  drafts.delete($('file').value);
  load();
};
