package saving

import (
	"fmt"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

// level is a map before any edit made in play. It never changes, so snapshots share it.
type level struct {
	shape
	tiles  []byte
	digest uint64
	// moved says that the grid has left the level that the AI was made with. This one is blank, and cannot be patched.
	moved bool
}

func levelOf(g *nav.Grid) *level {
	l := &level{shape: shapeOf(g), tiles: wire.Encode(g)}
	l.digest = xxhash.Sum64(l.tiles) ^ xxhash.Sum64(fmt.Append(nil, l.layout))
	return l
}

func importLevel(m *saved.Map) (*level, error) {
	g, err := savedmap.Import(m)
	if err != nil {
		return nil, err
	}
	return levelOf(g), nil
}

// blank returns an empty grid of the level's size and layout.
func (l *level) blank() *nav.Grid {
	g, _ := nav.NewGrid(l.width, l.height, l.layout) // another grid has had them
	return g
}

func (l *level) grid() *nav.Grid {
	g := l.blank()
	if !l.moved {
		_ = wire.Decode(g, l.tiles) // one of its size wrote them
	}
	return g
}

// fits returns an error unless an image of one level can be restored on the grid of another.
func (l *level) fits(other *level) error {
	switch {
	case l.moved && l.kind() == other.kind():
	case !l.moved && (l.width != other.width || l.height != other.height):
		return fmt.Errorf("the snapshot's grid is %d×%d tiles, but this one is %d×%d", l.width, l.height, other.width, other.height)
	case l.layout != other.layout:
		return fmt.Errorf("the snapshot's grid has the layout %+v, but this one has %+v: use the same tile size, origin, directions and outside", l.layout, other.layout)
	}
	return nil
}

// terrain is the map that a load arrives at.
type terrain struct {
	tiles *saved.Map
	// level is what later edits are measured from.
	level *level
	// patched says that the tiles are not the saved ones.
	patched bool
	links   map[nav.LinkID]nav.LinkID
}

// patchMap makes the edits of a saved game on this AI's level. If the saved level is not known, every saved
// tile counts as an edit.
func (sv *System) patchMap(s *saved.State) (t terrain, err error) {
	base, before := savedmap.Export(sv.given.grid()), s.Level
	t.level = sv.given
	if before == nil {
		if _, _, err := s.Map.OffsetIn(base); err != nil {
			return t, err
		}
		before, _, err = saved.Merge(s.Map.Blank(), base.Blank(), base)
		if err != nil {
			return t, err
		}
	}
	tiles, links, err := saved.Merge(base, before, &s.Map)
	if err != nil {
		return t, err
	}
	t.tiles, t.patched = tiles, !tiles.Equal(&s.Map)
	for old, id := range links {
		if t.links == nil {
			t.links = map[nav.LinkID]nav.LinkID{}
		}
		t.links[nav.LinkID(old)] = nav.LinkID(id)
	}
	if s.Level == nil {
		return t, nil
	}
	// An edit stays one even where the patch has done the same, since the next patch may undo that.
	unedited, _, err := saved.Merge(base, &s.Map, s.Level)
	if err == nil {
		t.level, err = importLevel(unedited)
	}
	return t, err
}
