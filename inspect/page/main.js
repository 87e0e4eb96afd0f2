// Joins the parts of the page, and keeps them up to date.

import * as agent from './agent.js';
import * as commander from './commander.js';
import {$, command, complain, fixed, make, notify, post, refill, repeat, rewrite} from './common.js';
import * as costs from './costs.js';
import * as editor from './editor/editor.js';
import * as map from './map.js';
import * as query from './query.js';
import * as timeline from './timeline.js';
import * as tree from './tree.js';

let state = null;
let tab = 'agent';

editor.start(map);

for (const button of document.querySelectorAll('[role=tab]')) {
  button.onclick = () => {
    tab = button.dataset.tab;
    for (const other of document.querySelectorAll('[role=tab]')) {
      other.setAttribute('aria-selected', other === button);
      $(other.dataset.tab).hidden = other !== button;
    }
  };
}

$('pause').onclick = () => command('control', {Pause: !state?.Paused});
$('step').onclick = () => command('control', {Step: true});
$('speed').onchange = () => command('control', {Speed: Number($('speed').value)});
$('find').onkeydown = event => {
  if (event.key === 'Enter') find($('find').value.trim()).catch(complain);
};
$('previous').onclick = () => find(String(state.Previous)).catch(complain);

async function find(text) {
  const number = text.match(/^(?:agent\s*)?(0*[1-9]\d{0,14})$/i)?.[1];
  if (text && !number) throw new Error(`“${text}” is not an agent's number, such as 12.`);
  const at = await post('select', text ? {Serial: Number(number)} : {Nobody: true});
  $('find').blur();
  if (at) map.reveal(at, state.Tile);
}

// A control keeps the focus after a click. Space is its own only if the keyboard has gone to it.
let tabbed = false;
addEventListener('pointerdown', () => { tabbed = false; }, true);
addEventListener('keydown', event => {
  const {key, target} = event;
  const button = {' ': 'pause', '.': 'step'}[key];
  tabbed ||= key === 'Tab';
  if (!button || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.isContentEditable || target.matches('textarea, input:not([type=checkbox], [type=range], [type=radio])')) return;
  if (key === ' ' && target.matches('button, select, summary, input:not([type=range])')) {
    if (tabbed) return;
    target.blur();
  }
  event.preventDefault();
  if (key === '.' || !event.repeat) $(button).click();
});

function showGame(before) {
  document.title = `${state.Title} – noumiso`;
  rewrite($('title'), state.Title);
  rewrite($('clock'), `frame ${state.Frame} · ${fixed(state.Time, 1)} s · ${state.Agents} agents`);
  if (state.Paused !== before?.Paused) $('pause').textContent = state.Paused ? 'Resume' : 'Pause';
  if (state.Speed !== before?.Speed) $('speed').value = state.Speed;
  $('caption').textContent = state.Caption;
  refill($('legend'), state.Legend, () => (state.Legend ?? []).map(([label, colour]) => {
    const swatch = make('i');
    swatch.style.background = colour;
    return make('span', swatch, label);
  }));
  $('previous').hidden = !state.Previous;
  rewrite($('previous'), `Back to agent ${state.Previous}`);
  $('step').disabled = state.Idle;
  notify(state.Fault || (state.Idle && 'The game has paused itself.') || (state.Breakpoint && 'The game is now stopped at a breakpoint.') || '');
}

repeat(100, async () => {
  const before = state;
  const past = timeline.frame !== null;
  const asked = timeline.frame;
  try {
    state = await post('state', {Frame: asked, Left: timeline.left});
  } finally {
    document.body.classList.toggle('lost', state === before);
  }
  if (state.Run !== before?.Run) query.forget();
  document.body.classList.toggle('treeless', !state.Trees);
  showGame(before);
  map.start(state);
  tree.show(state.Agent);
  if (state.Breakpoint && !past && state.Frame !== before?.Frame) tree.ask(state.Breakpoint, true);
  agent.show(state.Agent, past);
  query.show(state.Agent, tab === 'query' && !editor.isEditing());
  editor.show(state);
  if (past && editor.isEditing()) $('live').click();
  timeline.show(state, asked);
  await commander.show(state);
  if (tab === 'costs') costs.show(state);
  map.overlay.marker = past && state.Agent ? {at: state.Agent.Position, label: 'then', colour: '#f2c94c'} : commander.marker;
  if ($('follow').checked && state.Agent) map.centre(state.Agent.Position);
});

repeat(30, map.refresh);
