// Joins the parts of the page, and keeps them up to date.

import * as agent from './agent.js';
import {$, command, complain, fixed, make, notify, post, refill, repeat} from './common.js';
import * as costs from './costs.js';
import * as map from './map.js';
import * as query from './query.js';
import * as source from './source.js';
import * as timeline from './timeline.js';
import * as tree from './tree.js';

let state = null;
let tab = 'agent';

for (const button of document.querySelectorAll('[role=tab]')) {
  button.onclick = () => {
    tab = button.dataset.tab;
    for (const other of document.querySelectorAll('[role=tab]')) {
      other.setAttribute('aria-selected', other === button);
      $(other.dataset.tab).hidden = other !== button;
    }
    document.body.classList.toggle('editing', tab === 'source');
    if (tab === 'source') source.open(state?.Agent?.Moment.Tree).catch(complain);
  };
}

$('pause').onclick = () => command('control', {Pause: !state.Paused});
$('step').onclick = () => command('control', {Step: true});
$('speed').onchange = () => command('control', {Speed: Number($('speed').value)});
$('find').onkeydown = event => {
  const Serial = Number($('find').value.replace(/\D/g, ''));
  if (event.key === 'Enter' && Serial) command('select', {Serial});
};
addEventListener('keydown', event => {
  const button = {' ': 'pause', '.': 'step'}[event.key];
  if (button && !event.target.closest('input, textarea, select, button')) {
    event.preventDefault();
    $(button).click();
  }
});

function showGame(before) {
  document.title = `${state.Title} – noumiso`;
  $('title').textContent = state.Title;
  $('clock').textContent = `frame ${state.Frame} · ${fixed(state.Time, 1)} s · ${state.Agents} agents`;
  if (state.Paused !== before?.Paused) $('pause').textContent = state.Paused ? 'Resume' : 'Pause';
  if (state.Speed !== before?.Speed) $('speed').value = state.Speed;
  $('caption').textContent = state.Caption;
  refill($('legend'), state.Legend, () => (state.Legend ?? []).map(([label, colour]) => {
    const swatch = make('i');
    swatch.style.background = colour;
    return make('span', swatch, label);
  }));
  notify(state.Breakpoint ? 'Stopped at a breakpoint.' : '');
}

repeat(100, async () => {
  const before = state;
  const past = timeline.frame !== null;
  state = await post('state', {Frame: timeline.frame});
  document.body.classList.toggle('treeless', !state.Trees);
  map.start(state);
  showGame(before);
  tree.show(state.Agent);
  if (state.Breakpoint && state.Frame !== before?.Frame) tree.ask(state.Breakpoint, true);
  agent.show(state.Agent, past);
  query.show(state.Agent, tab === 'query');
  timeline.show(state);
  if (tab === 'costs') costs.show(state);
  map.overlay.marker = past && state.Agent ? {at: state.Agent.Position, label: 'then', colour: '#f2c94c'} : null;
  if ($('follow').checked && state.Agent) map.centre(state.Agent.Position);
});

repeat(30, map.refresh);
