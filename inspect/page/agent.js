// The agent's facts, blackboard, memory and plan.

import {$, fixed, make, meter, post, refill, row} from './common.js';

const types = ['', 'bool', 'int', 'float', 'vec', 'entity', 'name', 'points', 'event'];

export function show(agent, past) {
  const keys = agent?.Moment.Keys ?? [];
  $('name').replaceChildren(agent?.Name ?? 'Click an agent on the map', make('small', agent?.Gone ? 'removed' : agent?.Moment.Tree ?? ''));
  refill($('facts'), agent?.Facts ?? [], () => (agent?.Facts ?? []).flatMap(([name, text]) => [make('dt', name), make('dd', text)]));
  $('keys-heading').hidden = !keys.length;
  refill($('keys'), [agent?.Name, keys.map(k => [k.Name, k.Type])], () => keys.map(keyRow));
  keys.forEach((key, i) => {
    const line = $('keys').children[i];
    const input = line.querySelector('input');
    line.className = key.Set ? '' : 'unset';
    input.disabled = past || agent.Gone;
    if (document.activeElement !== input) input.value = key.Value;
  });
  const memory = agent?.Memory ?? [];
  refill($('memory'), memory, () => (memory.length ? [make('h3', 'Memory'), make('table', row('th', 'sense', 'of', 'at', 'age', 'trust'), ...memory.map(memoryRow))] : []));
  refill($('plan'), [agent?.Plan, agent?.NoPlan], () => chart(agent));
}

function keyRow(key, i) {
  const input = Object.assign(make('input'), {placeholder: 'unset', name: key.Name, ariaLabel: key.Name});
  const choices = Object.assign(make('datalist', ...(key.Choices ?? (key.Type === 1 ? ['true', 'false'] : [])).map(c => make('option', c))), {id: `choices-${i}`});
  input.setAttribute('list', choices.id);
  input.onfocus = () => input.select();
  input.onkeydown = async event => {
    if (event.key === 'Escape') input.blur();
    if (event.key !== 'Enter') return;
    try {
      await post('key', {Name: key.Name, Value: input.value});
      $('key-error').textContent = '';
      input.blur();
    } catch (error) {
      $('key-error').textContent = error.message;
      $('key-error').scrollIntoView({block: 'nearest'});
    }
  };
  return make('tr', make('td', key.Name), make('td', make('small', types[key.Type])), make('td', input, choices));
}

function memoryRow(r) {
  const trust = meter(r.Confidence);
  trust.style.width = `${60 * r.Confidence}px`;
  return row('td', r.Sense, r.Who, r.At.map(v => fixed(v, 1)).join(', '), r.InView ? 'in view' : `${fixed(r.Age, 1)} s`, trust);
}

function chart(agent) {
  const plan = agent?.Plan;
  if (!plan) return [make('p.hint', agent?.NoPlan || 'An agent that plans shows its schedule here.')];
  const span = Math.max(plan.Seconds, plan.Elapsed) || 1;
  const bar = (tag, start, seconds) => {
    const element = make(tag);
    Object.assign(element.style, {left: `${100 * start / span}%`, width: seconds ? `${100 * seconds / span}%` : ''});
    return element;
  };
  const steps = (plan.Steps ?? []).toSorted((a, b) => a.Start - b.Start);
  return [
    make('h2', `${steps.length} steps in ${fixed(plan.Seconds, 1)} s`, make('small', `${fixed(plan.Elapsed, 1)} s gone`)),
    make('table', ...steps.map(s => row('td', s.Name, make('small', s.Agent ? `helper ${s.Agent}` : 'self'), make('div.gantt',
      bar(`div.${['idle', 'running', 'succeeded'][s.Progress]}${s.Unattended ? '.unattended' : ''}`, s.Start, s.Seconds), bar('div.now', plan.Elapsed))))),
    make('p.hint', 'A hatched step goes on unattended.'),
  ];
}
