package nav_test

import (
	"testing"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func TestFootingIsAnEditThatIsSavedAndMoved(t *testing.T) {
	blank := func() *nav.Grid {
		g, _ := nav.NewGrid(70, 9, nav.Layout{})
		return g
	}
	g, at, both := blank(), nav.Tile{X: 66, Y: 4}, nav.Ladder|nav.Platform
	before := g.Version()
	g.SetFooting(at, both)
	g.SetFooting(nav.Tile{X: -1}, both)
	if !g.Layer(nav.Mover{}).Changed(nav.Area{Min: at, Max: at}, before) || !g.Walkable(at) {
		t.Error("a footing must be an edit, and leave its tile open")
	}

	writer, decoded := wire.Writer(nil), blank()
	g.Code(&writer)
	reader := wire.Reader(writer.Bytes())
	decoded.Code(&reader)
	imported, err := savedmap.Import(savedmap.Export(g))
	if err != nil {
		t.Fatal(err)
	}
	if err := g.Move(geom.Vec{X: 60}, 10, 9, nil); err != nil {
		t.Fatal(err)
	}
	got := [...]nav.Footing{decoded.Footing(at), imported.Footing(at), g.Footing(nav.Tile{X: 6, Y: 4})}
	if got != [...]nav.Footing{both, both, both} {
		t.Errorf("decoded, imported and moved, the footing is %v", got)
	}
}
