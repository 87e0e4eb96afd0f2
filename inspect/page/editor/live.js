// How the watched agent stands in the nodes of the file.

import {same} from './outline.js';
import {doc} from './store.js';
import {callee, kindOf, Role} from './vocabulary.js';

/**
 * @import {Item} from './outline.js'
 * @typedef {{ID: string, Parent: number, Kind: string, Status: number, Stale: boolean, Breakpoint: boolean, Why: string, At: {File: string, Line: number}}} LiveNode
 * @typedef {{Name: string, Gone: boolean, Moment: {Tree: string, Nodes: LiveNode[] | null, Keys: {Name: string, Value: string, Set: boolean}[] | null}}} Agent
 */

export const statuses = ['idle', 'running', 'succeeded', 'failed', 'skipped', 'aborted'];
export const RUNNING = 1;

export const live = {
  /** @type {Agent | null} */ agent: null,
  /** @type {Map<Item, LiveNode>} */ nodes: new Map(),
};

/** Of a subtree's uses, the one that is running is shown, or else the one that ran last. @param {LiveNode | undefined} node */
const rank = node => (node ? 1 + Number(node.Status > 0) + Number(node.Status > 0 && !node.Stale) + 2 * Number(node.Status === RUNNING) : 0);

/**
 * Pairs the file's nodes with the compiled ones by their shape, so that a draft which has not been applied, and a tree
 * that was built in Go and so has no lines, still show what runs.
 * @param {Agent | null} agent
 */
export function follow(agent) {
  const nodes = agent && !agent.Gone ? agent.Moment.Nodes ?? [] : [];
  const below = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach((node, i) => below[node.Parent]?.push(i));
  Object.assign(live, {agent, nodes: new Map()});

  /** A port such as _while compiles to a node round its own. @param {number} i @returns {number} */
  const bare = i => (nodes[i].Kind.startsWith('_') && below[i].length ? bare(below[i][0]) : i);
  /** @param {Item} item @param {number} i */
  const fits = (item, i) => Boolean(callee(item)) || same(item.kind.replace(/^builtin\./i, ''), nodes[bare(i)].Kind.replace(/^builtin\./i, ''));
  /** @param {Item} item @param {number} i */
  const note = (item, i) => rank(nodes[i]) > rank(live.nodes.get(item)) && live.nodes.set(item, nodes[i]);

  /** @param {Item} parent @param {number[]} compiled */
  function pairChildren(parent, compiled) {
    const gathered = parent.children.length > 1 && (!parent.parent || kindOf(parent).Role !== Role.composite);
    let rest = gathered && compiled.length === 1 && nodes[compiled[0]].Kind.endsWith('Sequence') ? below[compiled[0]] : compiled;
    for (const child of parent.children) {
      const found = rest.findIndex(i => fits(child, i));
      if (found < 0) continue;
      const i = rest[found];
      rest = rest.slice(found + 1);
      note(child, nodes[i].Status === nodes[bare(i)].Status ? bare(i) : i);
      if (callee(child)) pairTree(doc.trees.find(t => t.kind === callee(child)), bare(i));
      else pairChildren(child, below[bare(i)]);
    }
  }

  /** @type {Set<string>} */
  const entered = new Set();
  /** @param {Item | undefined} tree @param {number} i */
  function pairTree(tree, i) {
    if (!tree || entered.has(`${tree.path} ${i}`)) return;
    entered.add(`${tree.path} ${i}`);
    note(tree, i);
    pairChildren(tree, [i]);
  }

  if (nodes.length) pairTree(doc.trees.find(t => t.kind === agent?.Moment.Tree), 0);
  // A tree that another file calls, or that fills a slot, is found by its line.
  for (const tree of doc.trees.filter(t => !live.nodes.has(t) && doc.checked === doc.running)) {
    const line = tree.children.length === 1 ? tree.children[0].line : tree.line;
    /** @param {LiveNode | undefined} node */
    const there = node => node?.At.File === doc.name && node.At.Line === line;
    nodes.forEach((node, i) => there(node) && !there(nodes[node.Parent]) && pairTree(tree, i));
  }
}
