// What each commander is doing, and why.

import {$, command, make, pointedAt, post, refill} from './common.js';
import * as map from './map.js';

/** @typedef {[number, number]} Place */
/** @typedef {{What: string, Why: string, At: ?Place, Agents: ?number[]}} Entry */
/** @typedef {{Title: string, Entries: ?Entry[]}} Section */
/** @typedef {{Name: string, Summary: string, Sections: ?Section[]}} Report */

// An entry has a button for so many of its agents.
const mostAgents = 12;

let chosen = 0;

/**
 * The place of the entry that was last asked for, for the map to mark.
 * @type {?{at: Place, label: string}}
 */
export let marker = null;

/**
 * Shows the tab if the game has a commander, and fills it while it is open.
 * @param {{Commanders: number, Tile: number}} state
 */
export async function show(state) {
  $('commander-tab').hidden = !state.Commanders;
  if ($('commander').hidden) {
    marker = null;
    return;
  }
  /** @type {Report[]} */
  const reports = await post('commanders');
  chosen = chosen < reports.length ? chosen : 0;
  const {Summary = 'The game has no commander.', Sections = null} = reports[chosen] ?? {};
  const names = reports.map(r => r.Name);
  refill($('commander-names'), [names, chosen], () => names.map(nameButton));
  const still = pointedAt($('commander-report'));
  $('commander').classList.toggle('held', still);
  if (still) return;
  refill($('commander-report'), [Summary, Sections], () => [make('p', Summary), ...(Sections ?? []).flatMap(s => section(s, state.Tile))]);
}

/**
 * @param {string} label
 * @param {string} title
 * @param {() => void} act
 */
function button(label, title, act) {
  return Object.assign(make('button', label), {title, onclick: act});
}

/**
 * @param {string} name
 * @param {number} index
 */
function nameButton(name, index) {
  const element = button(name, 'Show this commander', () => {
    chosen = index;
    marker = null;
  });
  element.setAttribute('aria-pressed', String(index === chosen));
  element.classList.toggle('primary', index === chosen);
  return element;
}

/**
 * @param {Section} section
 * @param {number} tile
 */
function section({Title, Entries}, tile) {
  return [make('h3', Title), ...(Entries?.map(e => entry(e, tile)) ?? [make('p.hint', 'None')])];
}

/**
 * @param {Entry} entry
 * @param {number} tile
 */
function entry({What, Why, At, Agents}, tile) {
  const agents = Agents ?? [];
  const links = agents.slice(0, mostAgents).map(Serial => button(String(Serial), `Select agent ${Serial}`, () => command('select', {Serial})));
  if (At) {
    links.unshift(button('place', 'Show it on the map', () => {
      marker = {at: At, label: What};
      map.reveal(At, tile);
    }));
  }
  const more = agents.length > mostAgents ? make('small', `and ${agents.length - mostAgents} more`) : '';
  return make('div.entry', make('b', What), ...links, more, make('div.hint', Why));
}
