// The agent's facts, blackboard, memory and plan.

import {$, brief, fixed, make, meter, pointedAt, post, refill, rewrite, row} from './common.js';

const types = ['', 'bool', 'int', 'float', 'vec', 'entity', 'name', 'points', 'event'];
const [NAME, POINTS, EVENT] = ['name', 'points', 'event'].map(type => types.indexOf(type));
const fault = Object.assign(make('p.error'), {id: 'key-error', role: 'alert'});
let fields = [];

export function show(agent, past) {
  const keys = agent?.Moment.Keys ?? [];
  const about = [agent?.Moment.Tree, past && agent && `at ${fixed(agent.Moment.Time)} s`, agent?.Gone && (past ? 'since removed' : 'removed')];
  rewrite($('name'), agent?.Name ?? 'Click an agent on the map', make('small', about.filter(Boolean).join(', ')));
  // Facts come and go, and must not push the keys from under the pointer.
  $('facts').style.height = pointedAt($('keys')) ? $('facts').style.height || `${$('facts').offsetHeight}px` : '';
  rewrite($('facts'), ...(agent?.Facts ?? []).flatMap(([name, text]) => [make('dt', name), make('dd', text)]));
  $('keys-heading').hidden = !keys.length;
  refill($('keys'), [agent?.Name, keys.map(k => [k.Name, k.Type])], () => {
    fields = keys.map(field);
    return keys.map((key, i) => make('tr', make('td', key.Name), make('td', make('small')), make('td', fields[i], choices(key, i))));
  });
  keys.forEach((key, i) => fields[i]?.name === key.Name && showKey(fields[i], key, past || agent.Gone));
  const memory = agent?.Memory ?? [];
  rewrite($('memory'), ...(memory.length ? [make('h3', 'Memory'), make('table', row('th', 'sense', 'of', 'at', 'age', 'trust'), ...memory.map(memoryRow))] : []));
  rewrite($('plan'), ...chart(agent, past));
}

function showKey(input, key, locked) {
  const line = input.closest('tr');
  line.className = key.Set ? '' : 'unset';
  rewrite(line.querySelector('small'), key.Type === POINTS && key.Value ? `points: ${key.Value.split(';').length}` : types[key.Type]);
  input.key = key;
  input.readOnly = locked;
  input.title = key.Type === NAME && /^#[0-9a-f]{16}$/.test(key.Value) ? 'The game set this name, and only its hash is known. List its text in inspect.Options.Names, or make the key a blackboard.Enum.' : '';
  if (document.activeElement !== input) input.value = key.Type === NAME ? key.Value : brief(key.Value.slice(0, 400));
}

function choices(key, i) {
  const words = key.Choices ?? (key.Type === 1 ? ['true', 'false'] : []);
  return Object.assign(make('datalist', ...words.map(word => make('option', word))), {id: `choices-${i}`});
}

// field shows all of a value once it has the focus, and writes only what has been typed.
function field(key, i) {
  const input = Object.assign(make(key.Type === POINTS ? 'textarea' : 'input'), {placeholder: 'unset', name: key.Name, ariaLabel: key.Name, spellcheck: false, key});
  let typed = false;
  input.setAttribute('list', `choices-${i}`);
  input.onfocus = () => {
    typed = false;
    input.value = key.Type === POINTS ? input.key.Value.replaceAll('; ', ';\n') : input.key.Value;
    input.select();
  };
  input.oninput = () => {
    typed = true;
    fault.remove();
  };
  input.onblur = () => fault.remove();
  input.onkeydown = async event => {
    if (event.key === 'Escape') input.blur();
    if (event.key !== 'Enter') return;
    event.preventDefault();
    try {
      if (!input.readOnly && (typed || key.Type === EVENT)) await post('key', {Name: key.Name, Value: input.value});
      input.blur();
    } catch (error) {
      fault.textContent = error.message;
      if (document.activeElement === input) input.after(fault);
      fault.scrollIntoView({block: 'nearest'});
    }
  };
  return input;
}

function memoryRow(r) {
  const trust = meter(r.Confidence);
  trust.style.width = `${60 * r.Confidence}px`;
  return row('td', r.Sense, r.Who, r.At.map(v => fixed(v, 1)).join(', '), r.InView ? 'in view' : `${fixed(r.Age, 1)} s`, trust);
}

// ticks returns a few round times between two.
function ticks(from, to) {
  const power = 10 ** Math.floor(Math.log10((to - from) / 6));
  const gap = power * [1, 2, 5, 10].find(factor => (to - from) / (power * factor) <= 6);
  const first = Math.ceil(from / gap);
  return Array.from({length: Math.floor(to / gap) - first + 1}, (_, i) => Number(((first + i) * gap).toPrecision(12)));
}

function chart(agent, past) {
  const plan = agent?.Plan;
  if (!plan) return [make('p.hint', agent?.NoPlan || 'An agent that plans shows its schedule here.')];
  const steps = (plan.Steps ?? []).toSorted((a, b) => a.Start - b.Start);
  const from = Math.min(plan.Began, ...steps.map(s => s.Start));
  const due = Math.max(plan.Now, ...steps.map(s => s.End));
  const to = Math.max(due, from + 1);
  const bar = (tag, start, end = start, ...children) => {
    const element = make(tag, ...children);
    Object.assign(element.style, {left: `${100 * (start - from) / (to - from)}%`, width: end > start ? `${100 * (end - start) / (to - from)}%` : ''});
    return element;
  };
  const times = ticks(from, to);
  const line = s => row('td', s.Name, make('small', s.Agent ? `helper ${s.Agent}` : 'self'), Object.assign(make('div.gantt',
    ...times.map(t => bar('div.tick', t)),
    bar(`div.${['idle', 'running', 'succeeded'][s.Progress]}${s.Unattended ? '.unattended' : ''}`, s.Start, s.End),
    bar('div.now', plan.Now)), {title: `${fixed(s.Start, 1)} to ${fixed(s.End, 1)} s`}));
  return [
    make('h2', `${steps.length} step${steps.length === 1 ? '' : 's'}, ${fixed(due - plan.Now, 1)} s to go`,
      make('small', `planned at ${fixed(plan.Began, 1)} s${past ? `, as it stood at ${fixed(plan.Now)} s` : ''}`)),
    make('table', row('th', '', '', make('div.axis', ...times.map(t => bar('span', t, t, `${t} s`)))), ...steps.map(line)),
    make('p.hint', 'Left of the white line is what happened, and right of it what is due. A hatched step goes on unattended.'),
    make('p.hint', plan.Guessed ? 'Steps that began before the agent was chosen are shown as they were scheduled.' : ''),
  ];
}
