// Time and budget for each system, and the queues.

import {$, fixed, make, meter, rewrite, row} from './common.js';

export function show({Costs: costs, Counters: counters, LongWait: longWait}) {
  const systems = costs.Systems ?? [];
  const total = systems.reduce((sum, s) => sum + s.Mean, 0);
  const ms = nanoseconds => fixed(nanoseconds / 1e6);
  const share = (units, budget) => `${Math.round(100 * units / budget)}%`;
  const words = name => name.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  const wait = frames => (frames < longWait ? frames : `${longWait} or more`);
  rewrite($('costs'),
    make('h2', `${ms(total)} ms a frame`, make('small', 'over the last 60')),
    make('table', row('th', 'system', 'mean', 'worst', ''), ...systems.map(s => row('td', s.Name, ms(s.Mean), ms(s.Worst), meter(s.Mean / total)))),
    make('h3', 'Budget', make('small', `${costs.Budget} units a frame, and ${costs.LookBudget} for looks`)),
    make('table', row('th', 'queue', 'units', 'share', 'waiting', 'frames waited: median, p99'),
      ...(costs.Queues ?? []).map(q => row('td', q.Name, q.Units, share(q.Units, costs.Budget), q.Backlog, `${wait(q.Median)}, ${wait(q.P99)}`)),
      row('td', 'looks', costs.LookUnits, share(costs.LookUnits, costs.LookBudget))),
    make('h3', 'Totals'),
    make('table', ...Object.entries(counters).filter(([, n]) => n).map(([name, n]) => row('td', words(name), n.toLocaleString()))));
}
