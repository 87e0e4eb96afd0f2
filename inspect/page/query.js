// The agent's last query: its steps, its points, and handles on its contexts.

import {$, complain, fixed, make, pointedAt, post, row} from './common.js';
import {dragging, frame, overlay, repaint, showLayer, toScreen} from './map.js';

const PAGE = 200;
let query = null;
let open = false;
let asker = null; // whose it is
let busy = false;
let wanted = null; // the latest request that has yet to be sent

// request sends one at a time, and of those that pile up meanwhile only the last.
async function request(body) {
  wanted = body;
  if (busy) return;
  for (busy = true; wanted;) {
    const next = wanted;
    wanted = null;
    await post('query', next).then(answer => { query = answer; render(); }, complain);
  }
  busy = false;
}

export function forget() {
  query = null;
  render();
}

export function show(agent, visible) {
  if (visible !== open) {
    showLayer('queries', open = visible);
    render();
  }
  const newer = open && agent?.Query && !busy && !(query?.Version >= agent.Query);
  const still = Boolean(query) && agent?.Name === asker && (pointedAt($('query')) || dragging());
  $('query').classList.toggle('held', Boolean(newer) && still);
  if (!agent?.Query && query) forget();
  else if (newer && !still) request({});
  if (newer && !still) asker = agent.Name;
}

// stepName tells steps of one kind apart by their places in the tree.
const stepName = step => (query.Steps.filter(s => s.Name === step.Name).length > 1 ? `${step.Name} ${step.Written + 1}` : step.Name);

function verdict(point) {
  if (point.Chosen) return 'chosen';
  if (point.Claimed) return 'claimed by a friend';
  if (point.Passed === query.Steps.length) return 'passed';
  return `${point.Rejected ? 'rejected by' : 'never tested by'} ${stepName(query.Steps[point.Passed])}`;
}

const scorers = () => query.Steps.map((step, i) => ({...step, i})).filter(step => step.Scores);

function describe(x, y) {
  const gap = point => Math.hypot(...toScreen(point.At).map((v, i) => v - [x, y][i]));
  const point = query.Points?.reduce((best, p) => (gap(p) < gap(best) ? p : best));
  if (!point || gap(point) > 10) return '';
  return [`${fixed(point.Score, 3)}, ${verdict(point)}`, ...scorers().filter(s => s.i < point.Passed).map(s => `${s.Title}: ${fixed(point.Parts[s.i], 3)}`)].join('\n');
}

// handles has one for each place. A key that several steps read is several contexts at one place, which move together.
function handles() {
  const places = Map.groupBy(query.Contexts.keys(), i => (i ? query.Contexts[i].join() : 'asker'));
  const groups = [...places.values()].slice(0, 64);
  const names = groups.map(members => [...new Set(members.map(i => query.ContextNames[i]))].join(', '));
  const label = (name, i) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${names.slice(0, i + 1).filter(n => n === name).length}`);
  return groups.map((members, i) => ({
    at: query.Contexts[members[0]], label: label(names[i], i), colour: i ? '#ff9d5c' : '#7fb0ff',
    move: To => request({Contexts: members, To}),
  }));
}

function zoom() {
  const places = [...query.Contexts, ...(query.Points ?? []).map(p => p.At)];
  const [xs, ys] = [0, 1].map(axis => places.map(p => p[axis]));
  const pad = (Math.max(...xs) - Math.min(...xs)) / 10 || 10;
  $('follow').checked = false;
  frame({Min: {X: Math.min(...xs) - pad, Y: Math.min(...ys) - pad}, Max: {X: Math.max(...xs) + pad, Y: Math.max(...ys) + pad}});
}

function pointRow(point) {
  const line = row('td', point.At.map(v => fixed(v, 1)).join(', '), point.Rejected ? '' : fixed(point.Score),
    ...scorers().map(s => (s.i < point.Passed ? fixed(point.Parts[s.i]) : '')), verdict(point));
  line.className = point.Chosen ? 'chosen' : point.Claimed ? 'claimed' : '';
  line.onpointerenter = () => { overlay.handles = [...handles(), {at: point.At, label: '', move() {}}]; repaint(); };
  return line;
}

function pointTable() {
  const points = (query.Points ?? []).toSorted((a, b) => b.Chosen - a.Chosen || b.Score - a.Score);
  const table = Object.assign(make('table', row('th', 'at', 'score', ...scorers().map(s => Object.assign(make('span', stepName(s)), {title: s.Title})), '')), {id: 'points'});
  const more = make('button', 'More points');
  more.onclick = () => {
    table.append(...points.splice(0, PAGE).map(pointRow));
    more.hidden = !points.length;
  };
  more.click();
  return [make('h3', `${query.Points?.length ?? 0} points`), table, more];
}

function render() {
  Object.assign(overlay, open && query ? {handles: handles(), describe} : {handles: [], describe: null});
  overlay.listed = open && Boolean(query);
  repaint();
  if (!query) return $('query').replaceChildren(make('p.hint', 'The chosen agent has run no query since the inspector was attached.'));
  const frames = query.Frames < 0 ? (query.Trial ? 'but this is a trial, which the game does not see' : 'before the agent was chosen, so it has been run again since') : `answered in ${query.Frames} frame${query.Frames === 1 ? '' : 's'}`;
  const does = step => [step.Filters && 'filter', step.Scores && 'score', step.Lazy && 'if it could win'].filter(Boolean).join(', ');
  return $('query').replaceChildren(
    make('h2', query.Title || 'A query from before a restore', make('small', query.At.File ? `${query.At.File}:${query.At.Line}` : '')),
    make('p.hint', `Asked at ${fixed(query.Asked)} s, ${frames}. It took ${query.Units} units and ${query.Rays} ray${query.Rays === 1 ? '' : 's'}.`),
    make('p.error', query.Error),
    make('div.bar', Object.assign(make('button', 'Zoom to it'), {id: 'zoom', onclick: zoom}),
      query.Trial ? Object.assign(make('button', 'Back to the real one'), {id: 'real', onclick: () => request({Reset: true})}) : make('p.hint', 'Drag a square to try it elsewhere.')),
    make('h3', 'Steps, as the optimiser ran them'),
    make('table.steps', row('th', 'no.', 'step', '', 'tested', 'rejected'),
      ...(query.Steps ?? []).map(s => row('td', s.Written + 1, s.Title, make('small', does(s)), s.Tested || '', s.Rejected || ''))),
    ...pointTable());
}
