// The form of the chosen node, tree or key.

import * as commands from './commands.js';
import {button, counted, fill, h, icon, post, prose, refill} from './dom.js';
import {box, choice, stepper} from './fields.js';
import {live, statuses} from './live.js';
import {same} from './outline.js';
import {pick} from './palette.js';
import {results} from './preview.js';
import {change, choose, chosen, doc, itemAt, onChange, open} from './store.js';
import {suggest, typesFor} from './suggest.js';
import {callee, family, iconOf, keys, keyTypes, kindOf, Type, unused, vocabulary} from './vocabulary.js';

/**
 * @import {Child, Icon} from './dom.js'
 * @import {Commit, Control} from './fields.js'
 * @import {Item} from './outline.js'
 * @import {Port} from './vocabulary.js'
 */

export const form = h('section', {id: 'form', ariaLabel: 'Details'});

/** @type {((item: Item | undefined) => void)[]} These bring the form up to date in place, which keeps the focus. */
let updates = [];
let showAll = false;

const subject = () => (doc.key ? doc.keys.find(key => key.kind === doc.key) : chosen());

/** Lists the mistakes in a port, with a way to declare a key that is unknown. @param {(port: string) => boolean} isOwn @param {string[]} types */
function mistakes(isOwn, types = keyTypes) {
  const element = h('div', {className: 'mistakes', role: 'alert'});
  updates.push(item => {
    const own = (item?.mistakes ?? []).filter(m => isOwn(m.port)).map(m => m.mistake);
    refill(element, own, () => own.map(({Message, warning}) => {
      const Name = /unknown key "([^"]+)"/.exec(Message)?.[1];
      return h('div', warning ? 'warning' : 'error', Message.replace(/^port "\w+": |[;?] (If not, )?declare it.*/g, ''),
        Name && h('div', 'chips', 'Add it as', ...types.map(Value => button(Value, '', () => change([{Op: 'setKey', Name, Field: 'type', Value}])))));
    }));
  });
  return element;
}

/** @param {Port} port @param {Control} control @param {(item: Item) => string} value @param {string[]} [types] */
function field(port, control, value = item => item.get(port.Name), types) {
  const element = h('div', 'field', h('span', {className: 'label', title: port.Name}, port.Name.replace(/^_/, ''), port.Required && h('i', {title: 'Required'}, '*')),
    control.element, mistakes(name => same(name, port.Name), types), port.Doc && h('p', 'doc', port.Doc));
  element.dataset.port = port.Name;
  updates.push(item => {
    control.show(item ? value(item) : '');
    element.classList.toggle('wrong', Boolean(item?.mistakes.some(m => same(m.port, port.Name))));
  });
  return element;
}

/** @param {Item} item @param {Port} port */
function portField(item, port) {
  const At = item.path;
  /** @type {Commit} */
  const commit = (Value, picked) => change([
    ...(picked?.newKey ? [{Op: 'setKey', Name: picked.text, Field: 'type', Value: picked.newKey}] : []), {Op: 'set', At, Name: port.Name, Value}, ...renames(At, port, Value),
  ]);
  const options = {
    label: port.Name, placeholder: port.Default ?? '', expression: port.Type >= Type.condition,
    suggest: (/** @type {string} */ word) => suggest(itemAt(At) ?? item, port, word),
  };
  const choices = port.Type === Type.flag ? ['false', 'true'] : port.Choices ?? [];
  const few = choices.length > 0 && choices.length <= 6;
  const control = few ? choice(port.Name, choices, port.Required ? '' : port.Default ?? '', commit) : (port.Type === Type.number ? stepper : box)(options, commit);
  return field(port, control, undefined, typesFor(item, port));
}

/** Returns the changes by which the transitions to a state follow its name. @param {number[]} path @param {Port} port @param {string} Value */
function renames(path, port, Value) {
  const state = itemAt(path);
  if (!state?.is('State') || port.Name !== 'name' || !Value) return [];
  return (state.closest('StateMachine')?.all() ?? []).filter(n => n.is('Transition') && n.get('to') === state.get('name')).map(n => ({Op: 'set', At: n.path, Name: 'to', Value}));
}

/** @param {Icon} shape @param {string} colour @param {string} title @param {...Child} rest */
const heading = (shape, colour, title, ...rest) => h('header', colour, icon(shape), h('h2', {}, title), ...rest);

/** Says how the watched agent stands in a node, and why. */
function standing() {
  const element = h('div', {id: 'standing'});
  const [status, why] = [h('b'), h('span')];
  const stop = h('input', {type: 'checkbox'});
  fill(element, h('label', {}, stop, ' Break here'), status, why);
  updates.push(item => {
    const node = item && live.nodes.get(item);
    element.hidden = !node;
    if (!node) return;
    refill(status, node.Status, () => [statuses[node.Status]]);
    status.className = statuses[node.Status];
    refill(why, node.Why, () => prose(node.Why));
    if (document.activeElement !== stop) stop.checked = node.Breakpoint;
    stop.onchange = () => post('control', {Break: node.ID, On: stop.checked}).catch(error => commands.refuse(error.message));
  });
  return element;
}

/** Returns the ports to show, and those that wait behind "More". @param {Item} item */
function portsOf(item) {
  const kind = kindOf(item);
  /** @type {Port[]} */
  const own = [...(item.is('SubTree') && kind.tree ? [{Name: 'ID', Type: Type.text, Required: true, Doc: 'The tree to run.'}] : []), ...kind.Ports ?? []];
  /** @type {Port[]} */
  const rare = [{Name: 'name', Type: Type.text, Doc: 'What the graph and saved games call it.'}, {Name: '_description', Type: Type.text, Doc: 'A note for people.'}, ...vocabulary.Common];
  /** @param {Port[]} ports @param {string} name */
  const has = (ports, name) => ports.some(p => same(p.Name, name));
  const strange = item.ports.filter(p => !has([...own, ...rare], p.Name)).map(p => ({Name: p.Name, Type: Type.condition}));
  return {own: [...own, ...strange], rare: rare.filter(p => !has(own, p.Name))};
}

/** @param {Item} item */
function nodeForm(item) {
  const [kind, {own, rare}] = [kindOf(item), portsOf(item)];
  const more = h('details', {open: showAll || rare.some(p => item.get(p.Name))}, h('summary', {onclick: () => { showAll = !more.open; }}, 'Name, note and conditions'), ...rare.map(p => portField(item, p)));
  const openTree = () => commands.enter(item) && open({tree: callee(item)});
  return [
    heading(iconOf(kind), family(kind), kind.Name, callee(item) && button('Open', 'Show that tree (Enter)', openTree), button('Delete', 'Delete it and all below it (Delete)', commands.remove, 'danger')),
    kind.Doc && h('p', 'doc', kind.Doc),
    mistakes(name => ![...own, ...rare].some(p => same(p.Name, name))),
    item.closest('Query') && results,
    ...own.map(p => portField(item, p)), standing(), more,
    h('div', 'chips actions',
      button('Wrap', 'Put a new node round it (W)', () => pick('wrap')), item.children.length > 0 && button('Unwrap', 'Put its children in its place (U)', commands.unwrap),
      button('Replace', 'Make it another kind (R)', () => pick('become')), button('Make subtree', 'Move it to a tree of its own (S)', commands.extract),
      button('Duplicate', 'Ctrl+D', commands.duplicate), button('Copy', 'Ctrl+C', commands.copy), button('Cut', 'Ctrl+X', commands.cut), button('Paste', 'Ctrl+V', commands.paste)),
  ];
}

/** @param {Item} tree */
function treeForm(tree) {
  const At = tree.path;
  const remove = () => {
    const calls = doc.trees.flatMap(t => t.all()).filter(n => callee(n) === tree.kind).length;
    return calls ? commands.refuse(`${counted(calls, 'node')} still use ${tree.kind}`) : change([{Op: 'removeTree', At}]);
  };
  const adder = box({label: 'New parameter', placeholder: 'Type a name to add one'}, Name => Name && change([{Op: 'setParam', At, Name}]));
  return [
    heading('subtree', 'subtree', tree.kind, button('Paste', 'Ctrl+V', commands.paste), button('Delete', 'Delete this tree', remove, 'danger')),
    tree.comment && h('p', 'doc', tree.comment), mistakes(name => !tree.ports.some(p => p.Name === name)),
    field({Name: 'name', Type: Type.text}, box({label: 'name'}, Value => change([{Op: 'renameTree', At, Value}])), item => item.kind),
    h('h3', {}, 'Parameters'),
    ...tree.ports.map(({Name}) => {
      const control = box({label: Name, placeholder: 'no default'}, Value => change([{Op: 'setParam', At, Name, Value}]));
      return field({Name, Type: Type.text}, {...control, element: h('div', 'stepper', control.element, button('×', 'Remove it', () => change([{Op: 'removeParam', At, Name}])))});
    }),
    field({Name: 'add', Type: Type.text, Doc: 'A tree with parameters is a subtree, and each use gives it arguments.'}, adder, () => ''),
  ];
}

/** @param {string} Name */
function valueField(Name) {
  const error = h('div', 'error');
  const control = box({label: 'value', placeholder: 'unset'}, Value => post('key', {Name, Value}).then(() => fill(error), e => fill(error, e.message)));
  const element = field({Name: 'value', Type: Type.text, Doc: 'What the chosen agent has in it now. Enter writes it.'}, {element: h('div', {}, control.element, error), show() {}});
  updates.push(() => {
    const key = live.agent?.Moment.Keys?.find(k => k.Name === Name);
    element.hidden = !key;
    if (document.activeElement !== control.input) control.show(key?.Value ?? '');
  });
  return element;
}

/** @param {string} Name @param {Item | undefined} key */
function keyForm(Name, key) {
  if (!key) return [heading('key', 'key', Name), h('p', 'doc', `This ${keys().get(Name)} key is declared by the game, or by another file.`), valueField(Name)];
  /** @param {string} Field @returns {Commit} */
  const set = Field => Value => change([{Op: 'setKey', Name, Field, Value}]);
  /** @param {string} name @param {string} Doc */
  const text = (name, Doc) => field({Name: name, Type: Type.text, Doc}, box({label: name}, set(name)));
  const rename = (/** @type {string} */ Value) => change([{Op: 'renameKey', Name, Value}]);
  const remove = () => {
    const uses = doc.trees.flatMap(t => t.all()).filter(n => n.parent && n.ports.some(p => p.Value.split(/[^\p{L}\d_]/u).includes(Name))).length;
    return uses ? commands.refuse(`${Name} is still used by ${counted(uses, 'node')}`) : change([{Op: 'removeKey', Name}]).then(() => choose(doc.path));
  };
  const type = key.get('type') || 'name';
  return [
    heading('key', 'key', Name, button('Delete', 'Delete this key', remove, 'danger')),
    mistakes(name => !['type', 'default', 'values', 'shared', 'doc'].includes(name)), valueField(Name),
    field({Name: 'name', Type: Type.text, Doc: "Renaming it changes its uses in this file's trees."}, box({label: 'name'}, rename), item => item.kind),
    field({Name: 'type', Type: Type.choice}, choice('type', keyTypes, '', Value => Value && set('type')(Value)), () => type),
    !['entity', 'points', 'event'].includes(type) && text('default', 'What it reads as while it is unset.'),
    type === 'name' && text('values', 'All that it may hold, with commas between.'),
    type !== 'event' && field({Name: 'shared', Type: Type.choice}, choice('shared', ['own', 'team', 'world'], 'own', set('shared'))),
    text('doc', 'A note for people.'),
  ];
}

/** @param {string} name @param {string} Value its type */
export async function addKey(name, Value) {
  const Name = name || unused(Value === 'vec' ? 'spot' : 'key', [...keys().keys()]);
  if (doc.keys.some(key => key.kind === Name)) return commands.refuse(`there is a key ${Name} already`);
  return await change([{Op: 'setKey', Name, Field: 'type', Value}]) && choose(doc.path, Name);
}

export const updateForm = () => updates.forEach(update => update(subject()));

onChange(() => {
  const item = subject();
  if (doc.key && !keys().has(doc.key)) doc.key = '';
  const shape = item?.parent ? [portsOf(item).own.map(p => p.Name), item.children.length > 0, callee(item), kindOf(item).Doc] : [item?.path.length && item.ports.map(p => p.Name), item?.get('type')];
  const hadFocus = form.contains(document.activeElement);
  refill(form, [doc.name, doc.key, doc.path, item?.kind, shape], () => {
    updates = [];
    form.scrollTop = 0;
    if (doc.key) return keyForm(doc.key, item);
    return item ? (item.parent ? nodeForm : treeForm)(item) : [];
  });
  if (hadFocus && !form.contains(document.activeElement)) document.getElementById('board')?.focus();
  form.inert = doc.broken;
  updateForm();
});

form.addEventListener('keydown', event => {
  if (event.key === 'Escape' && !event.defaultPrevented) document.getElementById('board')?.focus();
});
