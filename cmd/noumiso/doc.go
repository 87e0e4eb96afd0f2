// Command noumiso checks, converts, shows and dry-runs the files that a game's AI is made of. docs/cli.md introduces
// its commands, and "noumiso COMMAND --help" lists their flags.
//
// Flags may stand before or after file names. Results go to standard output, and messages to standard error. The exit
// status is 0 for success, 1 for bad input or no plan, and 2 for bad usage.
//
// --nodes may be repeated. An entry of its palette with a built-in node's name and other ports takes that node's
// place. --root is by default the working folder, or for a file outside that, the file's own folder. A map's
// tilesets, templates and levels may be anywhere unless --root is given.
//
// # Check
//
// Each tree or domain file is checked by itself, with its includes and any palette that they hold. Unless a palette
// lists the game's keys, a key that XML only reads is taken to be one of them, with a note.
//
// An HDDL problem (.hddl) is checked against the nearest domain among the files. A file with "waves" is a campaign,
// whose units and places may have any names. A file with "units" or "buildings" is a tech tree.
//
// What could only fail at run time is an error, here and when the game loads the file: a query that can have no
// answer, a main task that can never end within its limits, and a wave that can never start.
//
// A map ends in .tmx, .tmj, .ldtk, .map or .txt, and for .json and .xml the content decides. Each of its levels is made
// into a grid. A map that cannot be navigated, or has no sign of walls, passes with a note.
//
// # Convert
//
// Unknown nodes, attributes and elements, palettes and includes are kept as they are, so convert each included file
// by itself or not at all. The output file is replaced in one step, and a failure leaves it as it was. A warning about
// BehaviorTree.CPP is not a failure.
//
// XML names every port, so "Attack: enemy", where Attack is the game's own node, needs --nodes. The palette also tells
// convert the game's keys. Without --xml-version, a tree keeps the version that it came with, and one that was written
// in YAML becomes version 4. Version 3 has no _while or _skipIf.
//
// # Trace
//
// The main tree runs on one agent, which stands at 0, 0 in an open field of 256 by 256. A Leaf node never loses its
// place in its script, and check knows the node too. A node from a palette runs its children as a Sequence, or succeeds
// if it has none. With --json, each tick is one line:
//
//	{"events":["safe:F","walk:H"],"status":"F"}
//
// # Map
//
// The command lists the layers, the terrain of the grid with the reasons for it, and the objects, with positions in
// tiles. Warnings go to standard error, where check prints the reasons too. A map with none of the usual names is
// taken as open floor, with a note. In a TILES flag, "=m" picks a character of an ASCII map, and "Ground@class=mud"
// picks a property's value. The example program's --map takes the same flags.
//
// --png draws the terrain, the fences and the objects. A map with only floor, or with no grid, is drawn by its tile
// ids. --json prints:
//
//	{"layers":[{"level":"","name":"Keep/Ground","x":0,"y":0,"width":8,"height":6,"cells":[…]}],
//	 "objects":[…],"sources":[…],"warnings":[…]}
//
// The layers are those of every level, but of LDtk's layers only the IntGrids. In an LDtk file of several worlds,
// "level" is World/Level. The cells go row by row, and hold tile ids without their flip bits, or IntGrid values, with
// 0 for empty. In a text map, 0 is floor, 1 is a wall, 2 is water, and any other character is its code. On an infinite
// map, the position and the size span the layer's chunks. The objects are those of one level.
//
// # Path
//
// Columns and rows may be negative on an infinite map. Finding no path is a result, with exit status 0, and --png then
// draws the query's ends. With --scen and without --json, the command prints totals, and compares the lengths with the
// published ones.
//
//   - auto is the fastest exact search, which is jps unless tiles have costs. With --scen it also builds subgoals.
//   - astar and jps are exact, and their points are joined by straight or 45° runs. jps ignores costs.
//   - zones and quadtree find nearly the shortest paths at any angle, which are often shorter than an exact one on the
//     grid. They ignore costs.
//
// With --json, each query is one line:
//
//	{"found":true,"length":7.414,"points":[[1,1],…],"ns":1234,"status":"found"}
//
// "length" is the distance in tiles, whatever they cost. "status" is "found", "unreachable", "bad start" or "bad goal".
// "ns" is the time of the search alone. The first line also has "setup_ns", the time of all preparation after the file
// is read.
//
// A mover of an even width walks on the corners of tiles, so its points are printed as 3.5,2.5. In JSON they stay
// whole, and the line has "offset":0.5 to add to them.
//
// # Path in a side view
//
// --side-view finds a path for a body under gravity that fits one tile, and --png draws its arcs. --jump gives the
// highest ledge that it can jump onto, from 0.25 to 20 tiles, and the widest gap, from 0.25 to 24. The ends are the
// tiles in which it stands or holds a ladder. It falls from a start in mid-air, unless that is over a pit, but a goal
// in mid-air is a bad goal.
//
// The JSON line also has "moves", with "walk", "jump", "fall" or "climb" for each pair of points. A drop through a
// platform is a fall. The length is measured along the arcs.
package main
