// The tree as a graph, the answer to "why?", and the log of events.

import {$, command, fixed, make, pointedAt, prose, refill, rewrite, statuses} from './common.js';

const [ROW, HEIGHT, GAP, LETTER, LONGEST, CONDITION, SMALL] = [25, 20, 16, 6.65, 36, 1, 24];
let asked = null; // a node's ID
let latest = null;
let boxes = [];
let drawn = []; // the nodes that have boxes
let explained = null; // a node's ID

function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// layOut puts a node's first child beside it, and the others below that.
function layOut(nodes) {
  let rows = -1;
  const placed = [];
  nodes.forEach((node, i) => {
    const head = node.Label || node.Subtree || node.Kind;
    let tail = node.Label ? '' : `${node.Subtree && node.Kind} ${node.Ports}`.replace(/\s+/g, ' ').trim();
    const room = Math.max(nodes[i + 1]?.Parent === i ? LONGEST - 8 - head.length : LONGEST + 8 - head.length, 8);
    if (tail.length > room) tail = `${tail.slice(0, room - 1)}…`;
    if (node.hides) tail = `${tail} +${node.hides}`.trim();
    const parent = placed[node.Parent];
    if (node.Parent !== i - 1 || i === 0) rows++;
    placed.push({head, tail, parent, x: parent ? parent.x + parent.width + GAP : 12, y: 10 + rows * ROW, width: 16 + LETTER * (head + (tail && ` ${tail}`)).length});
  });
  return placed;
}

function build(nodes) {
  [drawn, boxes] = [nodes, []];
  if (!nodes.length) return [make('p.hint', latest ? 'This agent has no tree.' : 'Click an agent to see its tree. Drag the map to pan, and scroll to zoom.')];
  boxes = layOut(nodes);
  boxes.forEach((box, i) => {
    const {x, y, width, parent} = box;
    box.edge = svg('path', {d: parent ? `M${x - GAP},${parent.y + HEIGHT / 2}h${GAP / 2}V${y + HEIGHT / 2}H${x}` : ''});
    box.shape = svg('g', {transform: `translate(${x},${y})`, tabindex: 0, role: 'button'},
      svg('title', {}, `${nodes[i].Kind} ${nodes[i].Ports}`),
      svg('rect', {width, height: HEIGHT, rx: nodes[i].Role === CONDITION ? 10 : 3}),
      svg('text', {x: 8, y: 14}, box.head, svg('tspan', {}, ` ${box.tail}`)),
      svg('circle', {r: 5, cx: 1, cy: 1}));
    box.shape.onclick = () => ask(nodes[i].ID === asked ? null : nodes[i].ID);
    box.shape.onkeydown = event => event.key === 'Enter' && box.shape.onclick();
  });
  const size = {width: boxes.reduce((most, b) => Math.max(most, b.x + b.width), 0) + 12, height: boxes.at(-1).y + ROW + 8};
  return [svg('svg', size, ...boxes.map(b => b.edge), ...boxes.map(b => b.shape))];
}

// fold leaves out what lies below an idle node, unless that is the one asked about, or above or below it.
function fold(nodes) {
  $('folding').hidden = nodes.length <= SMALL;
  if (nodes.length <= SMALL || !$('fold').checked) return nodes;
  const chosen = nodes.findIndex(n => n.ID === asked);
  const open = new Set();
  for (let i = chosen; i >= 0; i = nodes[i].Parent) open.add(i);
  const below = new Set(nodes[chosen]?.Status === 1 ? [] : [chosen]);
  const shown = [];
  const places = []; // by node: its own place among those shown, or that of the one that hides it
  nodes.forEach((node, i) => {
    const parent = node.Parent;
    if (chosen >= 0 && below.has(parent)) below.add(i);
    if (parent < 0 || (shown[places[parent]].index === parent && (nodes[parent].Status === 1 || open.has(parent) || below.has(parent)))) {
      places.push(shown.push({...node, index: i, Parent: places[parent] ?? -1, hides: 0}) - 1);
    } else {
      places.push(places[parent]);
      shown[places[i]].hides++;
    }
  });
  return shown;
}

export function ask(id, reveal) {
  asked = id;
  show(latest, true);
  if (reveal) $('graph').querySelector('.asked')?.scrollIntoView({block: 'nearest', inline: 'nearest'});
}

let followed = null;
let ticked = 0; // when the game took the last change of the breakpoint's box, which an earlier answer must not undo

$('fold').onchange = () => show(latest, true);
$('break').onchange = () => command('control', {Break: explained, On: $('break').checked}).then(() => { ticked = performance.now(); });
$('break').onclick = () => { ticked = Infinity; };

// show keeps what is under the pointer in its place, unless it is the user who has asked for another picture.
export function show(agent, wanted) {
  const another = agent?.Name !== latest?.Name;
  latest = agent;
  const all = agent?.Moment.Nodes ?? [];
  const byID = new Map(all.toSorted((a, b) => (a.Status === 1) - (b.Status === 1)).map(n => [n.ID, n]));
  const still = pointedAt($('graph')) && !wanted && !another && drawn[0]?.ID === all[0]?.ID;
  const nodes = fold(all);
  const shape = list => list.map(n => [n.ID, n.Label, n.Subtree, n.hides]);
  if (!still) refill($('graph'), [Boolean(agent), shape(nodes)], () => build(nodes));
  const current = JSON.stringify(shape(drawn)) === JSON.stringify(shape(nodes));
  $('branches').classList.toggle('held', !current);
  drawn.forEach(({ID}, i) => {
    const node = (current ? nodes[i] : byID.get(ID)) ?? {Status: 0};
    const classes = ['node', statuses[node.Status], node.Stale && 'stale', node.Breakpoint && 'breakpoint', ID === asked && 'asked'];
    boxes[i].shape.setAttribute('class', classes.filter(Boolean).join(' '));
    const running = node.Status === 1;
    if (running && !boxes[i].edge.classList.contains('running')) boxes[0].shape.before(boxes[i].edge); // on top of the others
    boxes[i].edge.setAttribute('class', running ? 'running' : '');
  });
  const active = nodes.findLastIndex(n => n.Status === 1);
  const node = byID.get(asked);
  if (!node && current && active >= 0 && followed !== nodes[active].ID && !pointedAt($('graph'))) {
    followed = nodes[active].ID;
    boxes[active].shape.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
  explain(node ?? (pointedAt($('why')) ? byID.get(explained) : null) ?? nodes[active]);
  log(agent?.Events ?? [], another);
}

function explain(node) {
  if (node?.ID !== explained || performance.now() > ticked + 300) $('break').checked = Boolean(node?.Breakpoint);
  explained = node?.ID;
  $('break').parentElement.hidden = !node;
  if (!node) return rewrite($('answer'), make('p.hint', 'Click a node to ask why.'));
  const status = statuses[node.Status];
  return rewrite($('answer'),
    make('h2', make(`b.${status}`, node.Stale ? `${status} earlier` : status), `${node.Kind} ${node.Label} `, node.Ports && make('code', node.Ports),
      make('small', node.At.File ? `${node.At.File}:${node.At.Line}` : '')),
    ...node.Why.split('\n').map(line => make('p', ...prose(line))));
}

function log(events, another) {
  const still = pointedAt($('events')) && !another && $('events').children.length > 0;
  $('reasons').classList.toggle('held', still && $('events').source !== JSON.stringify(events));
  if (still) return;
  refill($('events'), events, () => events.map(event => {
    const item = make(`li.${statuses[event.Status]}`, make('time', fixed(event.Time)), ...prose(event.Text));
    item.onclick = () => {
      dispatchEvent(new CustomEvent('scrub', {detail: event.Frame}));
      ask(event.Node, true);
    };
    return item;
  }));
}
