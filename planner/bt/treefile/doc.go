// Package treefile loads behaviour trees from files: YAML, JSON, and versions 3 and 4 of BehaviorTree.CPP's XML.
// docs/tree-files.md introduces the formats, and this comment adds their finer rules.
//
//   - Load files into a [bt.Library], and again when they change, with a [Loader].
//   - Check them without the game's code, with [Loader.StandIn] and [Loader.Check].
//   - Show and change their text from an editor, with [Loader.Sources] and [Loader.Edit].
//   - Turn one format into another with [Convert].
//   - Describe a library's nodes to editors and designers with [Schema], [Palette] and [Reference].
//
// # Files and errors
//
// The extension gives the format: .yaml, .yml, .json, .xml or Groot's .btproj. Files of any format may include each
// other, and each loads once, however often it is named. Text is UTF-8, or UTF-16 with a byte-order mark, with any
// line ends. XML may declare another encoding.
//
// A subtree that calls itself is refused, and so is an include that is absolute or leaves the root of the file
// system. To keep symbolic links from leaving the root too, load from os.Root.FS. The limit on a file's values counts
// its aliases as expanded, and the one on a node's ports also applies to a tree's parameters.
//
// Every error is a [bt.Errors], which lists each mistake with its file, line and column. A syntax error hides the
// later mistakes of its file, and only the first mistake of each expression is shown. In a line of an expression that
// mentions a subtree's parameter, the position is the start of that line.
//
// # YAML and JSON
//
// JSON has the same shape as YAML, and may also have a "$schema". YAML's anchors and aliases work, but tags and merge
// keys (<<) are refused. The section "xml" holds what only XML needs, so that converting loses nothing.
//
//   - A tree is a node, or a list of nodes that run as a Sequence. It may have "formerly", as a key may, beside its "do".
//   - A node's name is the first key of its mapping that has a capital letter, or else the first key. A port called
//     "do" is written ".do".
//   - A port that takes any text needs braces to mean a subtree's parameter, as in {word}. A "tag" port takes a name
//     key in the same way. Other text is the same for every agent.
//   - An expression needs quotes if it starts with ! or a quote, contains ": " or " #", or contains a comma and stands
//     inside braces.
//   - "params" may be a list of names, and even an empty list makes the tree a subtree. A tree without "params" takes
//     any arguments. A subtree may come from this file, an included one, or one that was loaded earlier.
//   - A key with "values" needs no "type". Keys of the types entity, points and event take no "default", and an event
//     cannot be shared. "formerly" is a name, or a list with the latest first.
//   - If Go declares a key too, the types must agree, and the fields that the file gives apply. Two files may declare
//     one key if they agree in every field.
//
// # Reloading
//
// An edit to comments or layout disturbs no agent. A new key, default or list of values applies at once. A key or a
// tree that has been removed stays loaded. A change to a key's type or sharing, or to which tree is the main one, is
// an error until the game restarts. So is a missing file, until it is back.
//
// # XML
//
// A file with no BTCPP_format is taken for version 3. An attribute may hold a bare && or <.
//
//   - <Action ID="Open"/> is the node Open, and likewise for Condition, Control and Decorator. In YAML it is written
//     "Action: Open".
//   - include, main_tree_to_execute, SubTree, _autoremap, {=} and @key work as in BehaviorTree.CPP. ros_pkg is refused.
//   - A SubTree in the TreeNodesModel gives the tree's "params", but a call may pass other arguments too.
//   - "formerly" is an attribute of BehaviorTree.
//   - SequenceStar, SubTreePlus, __shared_blackboard, success_threshold and the BlackboardCheck nodes are read as
//     their equivalents in version 4.
//   - AsyncSequence, AsyncFallback, TryCatch, the Loop nodes, the Updated nodes, WaitValueUpdate and ManualSelector
//     are not built in.
//
// # Scripts in XML
//
// XML has all the expressions of package bt, but where the two languages differ it follows BehaviorTree.CPP 4.10.
// Bitwise operators, joining or ordering strings, and assigning inside a condition are refused.
//
//   - "1 < x < 9" and "a == b == c" compare each neighbouring pair, and "a := b := 3" assigns both keys.
//   - Two floats are equal if they are within 2⁻²³ of each other.
//   - A number is true unless it is 0, and a bool counts as 0 or 1.
//   - Only double quotes have escapes, so 'C:\maps' is just those characters.
//   - A line break is a space.
//
// Where BehaviorTree.CPP would throw, as on reading an unset key, a tree here runs on. These faults of version 4.10
// are not copied:
//
//   - It passes over the preconditions of a node that it has not reset: a halted Precondition, or the first child of
//     an IfThenElse or a WhileDoElse.
//   - It runs _onHalted for a node whose children were all skipped.
//   - Its SetBlackboard writes a number or a bool as a string, which + joins and < sorts, and a bool from a script
//     matches 1 but never true.
//
// # Keys in XML
//
// BehaviorTree.CPP declares no keys, so a key that a tree writes is declared for it. It gets the type of the value or
// of the port, and a number is a float. It is an error if a key is only read, or if its name is one slip away from a
// declared key's and := does not create it. The error says what to declare. BehaviorTree.CPP ignores the Keys
// element, but an editor may drop it on saving.
//
// A declared key behaves as it does in YAML, and an undeclared key as it does in BehaviorTree.CPP:
//
//   - As an argument or a Switch's variable, a name without braces is a key if it is declared, and otherwise a word.
//   - While unset, a declared key reads as its default. An undeclared key matches no case of a Switch, and a
//     SetBlackboard that copies it fails.
//   - A declared key is the same key in every subtree. An undeclared key is private to one call, so it is an error if
//     two calls, or a call and its caller, both use it without remapping.
//
// A subtree may write a parameter that was given a literal, which then becomes a key of that call's own.
//
// # Converting
//
// From YAML or JSON, [Convert] writes XML that means the same here, and that BehaviorTree.CPP loads and runs alike
// once the nodes of the [Palette] are registered with it. It uses that library's names, braces and scripts, and
// _autoremap. The main tree starts with a node that gives each key its default, unless the program has set the key.
// Loading the file here drops that node.
//
// It warns of whatever BehaviorTree.CPP will refuse or run differently: a function such as dist, an expression in a
// port or an argument, a shared key, a condition that aborts its children, or a tree whose name had to change.
//
// From XML, it writes "xml: {BTCPP_format: 4}", which makes a YAML or JSON file follow the rules for XML.
//
// # XML from the first release
//
// The first release's converter left scripts as they were in YAML. A file is taken for its work, and its scripts and
// arguments are read as YAML's are, if it starts with <?xml version="1.0" encoding="UTF-8"?>, has a Keys element, and
// has exactly that converter's layout. Converting it to XML again brings it up to date.
//
// A file that starts so and has only one of the other two signs follows BehaviorTree.CPP. Loading it warns of each
// script that YAML would read differently: a chain such as "a < b == c", an escape in single quotes, or == between
// floats. Removing the encoding from the first line ends those warnings.
//
// # Palettes
//
// The types of ports in a hand-written palette are those of docs/nodes.md, and "choice" with a list of "choices". Any
// other type, such as "double", takes any text. To name a game's own senses, list them as the choices of a "sense"
// port in an entry for Recall.
//
// A palette has only names and ports, so tools cannot tell that a game's own query step is outside a Query, or that it
// neither filters nor scores. In a palette, If is a decorator, because BehaviorTree.CPP gives a condition no children.
// Use ScriptCondition for a test without children. The [Schema] also wants subtrees to be called through SubTree.
package treefile
