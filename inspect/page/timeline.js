// The watched agent's recent history, to scrub through.

import {$, fixed, rewrite, statuses} from './common.js';

const scrub = $('scrub');
let watched = null;

// frame is the one that is being looked at, or null for the present.
export let frame = null;
// left is the frame at which the present was left. The game holds the history as it was then.
export let left = 0;

function goTo(to) {
  document.body.classList.toggle('past', (frame = to) !== null);
  $('live').disabled = to === null;
}

scrub.oninput = () => goTo(Number(scrub.value));
$('live').onclick = () => goTo(null);
addEventListener('scrub', event => goTo(event.detail));

// show is given the frame that was asked for, since another may have been chosen meanwhile.
export function show({Agent: agent, Frame: now, Run: run}, asked) {
  if (`${run} ${agent?.Name}` !== watched) goTo(null);
  watched = `${run} ${agent?.Name}`;
  const marks = agent?.Marks ?? [];
  const first = marks[0]?.[0] ?? now;
  // The scale stands still in the past, so that the game does not pull the mark from under the pointer.
  if (frame === null) Object.assign(scrub, {min: first, max: left = Math.max(now, marks.at(-1)?.[0] ?? 0), disabled: !agent});
  else scrub.min = Math.min(scrub.min, first);
  scrub.value = frame ?? left;
  const shown = frame === null || asked === null ? null : agent?.Moment;
  rewrite($('when'), shown ? `frame ${shown.Frame}, ${fixed(shown.Time)} s` : '');

  const canvas = Object.assign($('marks'), {width: $('marks').clientWidth, height: $('marks').clientHeight});
  const pen = canvas.getContext('2d');
  const x = at => 2 + (canvas.width - 6) * (at - scrub.min) / Math.max(scrub.max - scrub.min, 1);
  const colours = getComputedStyle(document.body);
  for (const [at, status] of marks) {
    pen.fillStyle = colours.getPropertyValue(`--${statuses[status]}`);
    pen.fillRect(x(at), status ? 4 : 10, 2, status ? 18 : 6);
  }
  pen.fillStyle = '#fff';
  if (agent) pen.fillRect(x(shown?.Frame ?? frame ?? left), 0, 2, canvas.height);
}
