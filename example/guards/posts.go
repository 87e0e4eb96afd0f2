package guards

import (
	"slices"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

// Post is where a map puts an agent.
type Post struct {
	At       noumiso.Vec
	Intruder bool
	// Beat is what it patrols, round and round. Without one it wanders.
	Beat []noumiso.Vec
}

// Posts returns those of a map's objects whose class or name is that of a guard or an intruder.
// Each place moves to a walkable tile nearby, or is dropped.
func Posts(grid *nav.Grid, objects []mapfile.Object) (posts []Post) {
	const nearby = 3
	for _, o := range objects {
		intruder := isCalled(o, "i", "intruder", "player", "thief")
		home, found := grid.NearestWalkable(o.Position, nearby)
		if !found || !intruder && !isCalled(o, "g", "guard", "patrol", "enemy", "mob", "npc", "spawn") {
			continue
		}
		var stops []noumiso.Vec
		for _, point := range slices.Concat([]noumiso.Vec{o.Position}, o.Points) {
			if t, found := grid.NearestWalkable(point, nearby); found && grid.Connected(home, t) {
				stops = append(stops, grid.Center(t))
			}
		}
		post := Post{At: grid.Center(home), Intruder: intruder}
		stops = slices.Compact(stops)
		if len(stops) > 1 && !intruder {
			post.Beat = stops
			for i := len(stops) - 2; i > 0 && !o.Closed; i-- { // and back again
				post.Beat = append(post.Beat, stops[i])
			}
		}
		posts = append(posts, post)
	}
	return posts
}

// isCalled takes "Guard 2" and "player_start" for "guard" and "player". A letter, as a marker has, must stand alone.
func isCalled(o mapfile.Object, letter string, words ...string) bool {
	return strings.EqualFold(o.Type, letter) || slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(strings.ToLower(o.Type), word) || strings.HasPrefix(strings.ToLower(o.Name), word)
	})
}
