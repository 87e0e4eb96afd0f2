// The keys, trees and nodes of the open file, as the game has read them from its text.

/**
 * @typedef {{Name: string, Value: string, Line?: number, Column?: number}} Given a port that is given
 * @typedef {{Kind: string, Line?: number, Column?: number, Comment?: string, Ports?: Given[] | null, Children?: Written[] | null}} Written
 * @typedef {{File: string, Line: number, Column: number, Message: string, warning?: boolean}} Mistake
 * @typedef {{Main: string, Keys: Written[] | null, Trees: Written[] | null}} Outline
 */

/** A key, a tree or a node. A tree's path is its index, and a key has none. */
export class Item {
  /** @param {Written} written @param {number[]} path @param {Item | null} parent */
  constructor(written, path, parent) {
    this.kind = written.Kind;
    this.line = written.Line ?? 0;
    this.column = written.Column ?? 0;
    this.comment = written.Comment ?? '';
    this.ports = written.Ports ?? [];
    this.path = path;
    this.parent = parent;
    /** @type {Item[]} */
    this.children = (written.Children ?? []).map((child, i) => new Item(child, [...path, i], this));
    /** @type {{port: string, mistake: Mistake}[]} */
    this.mistakes = [];
  }

  /** @param {string} port */
  get(port) { return this.ports.find(p => same(p.Name, port))?.Value ?? ''; }

  /** @param {string} kind */
  is(kind) { return Boolean(this.parent) && same(this.kind.replace(/^builtin\./i, ''), kind); }

  /** Returns itself and all below it, parents first. @returns {Item[]} */
  all() { return [this, ...this.children.flatMap(child => child.all())]; }

  /** Returns itself or the nearest above it of a kind. @param {string} kind @returns {Item | undefined} */
  closest(kind) { return this.is(kind) ? this : this.parent?.closest(kind); }

  /** Returns the path of a sibling that is so many places on. @param {number} by */
  beside(by) { return [...this.path.slice(0, -1), this.path[this.path.length - 1] + by]; }

  /** The path that a new last child would have. */
  get inside() { return [...this.path, this.children.length]; }
}

/** @param {string} a @param {string} b */
export const same = (a, b) => a.toLowerCase() === b.toLowerCase();

/**
 * Returns the keys and the trees, each mistake given to the item and the port that it is in.
 * @param {Outline} outline @param {Mistake[]} mistakes
 */
export function read(outline, mistakes) {
  const keys = (outline.Keys ?? []).map(key => new Item(key, [], null));
  const trees = (outline.Trees ?? []).map((tree, i) => new Item(tree, [i], null));
  const marks = [...keys, ...trees.flatMap(tree => tree.all())]
    .flatMap(item => [{item, port: '', line: item.line, column: item.column}, ...item.ports.map(p => ({item, port: p.Name, line: p.Line ?? 0, column: p.Column ?? 0}))])
    .sort((a, b) => a.line - b.line || a.column - b.column);
  for (const mistake of mistakes) {
    const mark = marks.findLast(m => m.line < mistake.Line || (m.line === mistake.Line && m.column <= mistake.Column));
    const lines = mark?.item.get(mark.port).split('\n').length ?? 0;
    if (mark && mistake.Line <= mark.line + lines) mark.item.mistakes.push({port: /port "(\w+)"/.exec(mistake.Message)?.[1] ?? mark.port, mistake});
  }
  return {keys, trees};
}
