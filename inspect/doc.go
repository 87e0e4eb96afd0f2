// Package inspect is the browser inspector and tree editor: a live map, and an agent's tree, blackboard, senses, query and
// plan. docs/inspector.md is the guide.
//
//	inspector, err := inspect.Serve(ai, inspect.Options{})
//
// Package watch gives the same explanations to Go code, and package draw the same pictures, with no HTTP.
//
// # The page
//
// Choose an agent by clicking it or typing its number. The last eight that were chosen keep their histories. Drag the map to
// pan, and scroll to zoom. A faint node has had no part in the latest run of its branch, and says what kept it out.
// "Break here" pauses when a node begins, a state is entered or a transition is taken. A list holds still while the pointer is on it.
//
// A key's value is typed as 20, true, "4, 7", "agent 12", or "1, 2; 3, 4" for points. A blackboard.Name is stored as a hash.
// It is shown as text if it is a choice of an enum, a word in one of the game's trees or in [Options.Names] or [Options.Legend],
// or has been typed in.
//
// In the past, the tree, the Agent tab and the plan are those of the chosen moment. The map and the other tabs show the
// present, and say so. In the Query tab, points that a friend has claimed are ringed in violet. The Plan tab charts in
// game time when each step ran, and when the rest are due. The Commander tab appears once the AI employs a job that is
// a strategy.Reporter. The Costs tab counts waits up to 63 frames.
//
// By itself the page pauses only the AI, and goes faster by scaling time. With [watch.Watcher.Pace] it pauses and speeds up the
// whole game, with the same results as at full speed.
//
// # The editor
//
// The graph shows one tree of one file, with a tab for each of the others, and lights the nodes that the chosen agent is
// running. Page Up and Page Down change trees. Dragging a wrapper to a node's left end wraps it, and a click in the palette
// adds a node at the selected one. Enter goes to the form, or opens a subtree's call; there Tab completes a key and Escape
// comes back. Ctrl with the wheel, "+" and "-" zoom, and "0" fits the graph. An empty box leaves a port at its default,
// and a mistake about an unknown key offers to declare it.
//
// The Keys list changes a key's declaration, renames it with its uses in the file's trees, or writes a value to the agent.
// The round node at the start of a tree has the tree's name and parameters. A Transition offers its machine's states,
// and follows the state that it leads to when that is renamed.
//
// Edits of the graph are applied at once unless Auto-apply is off. An edit lasts until the game ends or the file changes. As
// with a reload, a new type for a key, or a new name for a tree that agents run, can be saved but takes a restart.
//
// The graph and the text share one history. A node that is moved or copied takes its comments along, and can be pasted into a
// file of any format. In the text, Tab indents; press Escape first to leave by Tab. What a YAML alias shares can be
// edited only there.
//
// A query's preview needs no Apply and changes nothing in the AI, though it calls the game's own steps and conditions.
// A key that is unset is given a point nearby, or the nearest agent, and dragging its square moves it. A query in a
// subtree gets the arguments of the file's first call.
//
// # Saving
//
// Nothing is written without [Options.Folder]. Only a tree file that the game has loaded is written, and only inside that
// folder. A symbolic link to a file, and a read-only file, are refused. The file is replaced atomically, and keeps its line
// ends, byte-order mark and permissions.
//
// If the file changes on disk or in another tab, the editor follows it, or asks which version to keep if there are unsaved edits.
// A draft and its undo history are kept in the browser, and survive a reload of the page.
//
// # Editing without a game
//
// The command "noumiso edit" runs three agents on the file's main tree, and an intruder that wanders near the first. Their sight
// writes the entity key "enemy" and the vec key "threat", if the file has those. Nodes from a palette only succeed. An edit that
// would take a restart of a game restarts the agents where they stand.
//
// # Panics
//
// A value that is typed in may be one that the game's code does not expect. So once the page has changed a key or a tree,
// a panic is shown on the page and logged with its stack, and the game continues.
//
//   - A panic in a node or a service aborts that agent's tree, which starts again a quarter of a second later.
//   - A panic in a query's step fails that query.
//   - A panic in the rest of a frame, or in the update given to Pace, pauses the game with that frame half done.
//   - A panic in [Options.Draw], [Options.Caption] or a query that the page runs is only reported, whether or not the page
//     has changed anything.
//
// # Cost and access
//
// With no inspector attached, a frame pays one test of a pointer for each node that it ticks. With one, it spends up to
// about 2 ms on waiting requests, and never waits for a browser.
//
// The secret in [Inspector.URL] is new at each start. The page loads nothing from elsewhere. The handler's routes serve
// only that page, and may change.
package inspect
