// The tree as a graph, the answer to "why?", and the log of events.

import {$, command, fixed, make, prose, refill, statuses} from './common.js';

const [ROW, HEIGHT, GAP, LETTER, LONGEST, CONDITION, SMALL] = [25, 20, 16, 6.65, 36, 1, 24];
let asked = null; // a node's ID
let latest = null;
let boxes = [];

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
    const head = node.Label || node.Kind;
    let tail = node.Label ? '' : node.Ports.replace(/\s+/g, ' ');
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
  show(latest);
  if (reveal) $('graph').querySelector('.asked')?.scrollIntoView({block: 'nearest', inline: 'nearest'});
}

let followed = null;

export function show(agent) {
  latest = agent;
  const nodes = fold(agent?.Moment.Nodes ?? []);
  refill($('graph'), [Boolean(agent), nodes.map(n => [n.ID, n.Label, n.hides])], () => build(nodes));
  nodes.forEach((node, i) => {
    const classes = ['node', statuses[node.Status], node.Stale && 'stale', node.Breakpoint && 'breakpoint', node.ID === asked && 'asked'];
    boxes[i].shape.setAttribute('class', classes.filter(Boolean).join(' '));
    const running = node.Status === 1;
    if (running && !boxes[i].edge.classList.contains('running')) boxes[0].shape.before(boxes[i].edge); // on top of the others
    boxes[i].edge.setAttribute('class', running ? 'running' : '');
  });
  const active = nodes.findLastIndex(n => n.Status === 1);
  const node = nodes.find(n => n.ID === asked);
  if (!node && active >= 0 && followed !== nodes[active].ID && !$('graph').matches(':hover')) {
    followed = nodes[active].ID;
    boxes[active].shape.scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
  explain(node ?? nodes[active]);
  log(agent?.Events ?? []);
}

function explain(node) {
  refill($('why'), node ?? null, () => {
    if (!node) return [make('p.hint', 'Click a node to ask why.')];
    const stop = Object.assign(make('input'), {type: 'checkbox', id: 'break', checked: node.Breakpoint});
    stop.onchange = () => command('control', {Break: node.ID, On: stop.checked});
    const status = statuses[node.Status];
    return [
      make('label', stop, ' Break here'),
      make('h2', make(`b.${status}`, status), `${node.Kind} ${node.Label}`, make('small', node.At.File ? `${node.At.File}:${node.At.Line}` : '')),
      node.Ports && make('p', make('code', node.Ports)),
      ...node.Why.split('\n').map(line => make('p', ...prose(line))),
    ];
  });
}

function log(events) {
  refill($('events'), events, () => events.map(event => {
    const item = make(`li.${statuses[event.Status]}`, make('time', fixed(event.Time)), ...prose(event.Text));
    item.onclick = () => {
      dispatchEvent(new CustomEvent('scrub', {detail: event.Frame}));
      ask(event.Node, true);
    };
    return item;
  }));
}
