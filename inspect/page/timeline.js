// The watched agent's recent history, to scrub through.

import {$, fixed, statuses} from './common.js';

const scrub = $('scrub');
let watched = null;

// frame is the one that is being looked at, or null for the present.
export let frame = null;

function goTo(to) {
  document.body.classList.toggle('past', (frame = to) !== null);
  $('live').disabled = to === null;
}

scrub.oninput = () => goTo(Number(scrub.value));
$('live').onclick = () => goTo(null);
addEventListener('scrub', event => goTo(event.detail));

export function show({Agent: agent, Frame: now}) {
  if (agent?.Name !== watched) goTo(null);
  watched = agent?.Name;
  const marks = agent?.Marks ?? [];
  const first = marks[0]?.[0] ?? now;
  // The scale stands still in the past, so that the game does not pull the mark from under the pointer.
  if (frame === null) Object.assign(scrub, {min: first, max: now, disabled: !agent});
  scrub.value = frame ?? now;
  $('when').textContent = frame === null || !agent ? '' : `frame ${agent.Moment.Frame}, ${fixed(agent.Moment.Time)} s`;

  const canvas = Object.assign($('marks'), {width: $('marks').clientWidth, height: $('marks').clientHeight});
  const pen = canvas.getContext('2d');
  const x = at => 2 + (canvas.width - 6) * (at - scrub.min) / Math.max(scrub.max - scrub.min, 1);
  const colours = getComputedStyle(document.body);
  for (const [at, status] of marks) {
    pen.fillStyle = colours.getPropertyValue(`--${statuses[status]}`);
    pen.fillRect(x(at), status ? 4 : 10, 2, status ? 18 : 6);
  }
  pen.fillStyle = '#fff';
  if (agent) pen.fillRect(x(frame ?? now), 0, 2, canvas.height);
}
