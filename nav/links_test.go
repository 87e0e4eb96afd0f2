package nav_test

import (
	"math"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/engine/savedmap"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/nav"
)

func TestAnImpossibleCrossingIsRefusedByName(t *testing.T) {
	g, _ := nav.NewGrid(4, 4, nav.Layout{})
	for _, c := range []struct {
		field string
		link  nav.Link
	}{
		{"Duration", nav.Link{Duration: -1}},
		{"Duration", nav.Link{Duration: math.Inf(1)}},
		{"Walked", nav.Link{Walked: true, Duration: 1}},
		{"Timeout", nav.Link{Timeout: math.NaN()}},
		{"Capacity", nav.Link{Capacity: -1}},
		{"OpenCost", nav.Link{OpenCost: math.NaN()}},
		{"OpenCost", nav.Link{Cost: 1, OpenCost: nav.MaxLinkCost}},
		{"Action", nav.Link{Action: strings.Repeat("a", 65)}},
	} {
		c.link.To.X = 1
		if _, err := g.AddLink(c.link); err == nil || !strings.Contains(err.Error(), c.field) {
			t.Errorf("%+v: got %v; want an error about %s", c.link, err, c.field)
		}
	}
}

func TestEveryFieldOfALinkIsSaved(t *testing.T) {
	for _, want := range []nav.Link{
		{To: nav.Tile{X: 3}, Cost: 2, Classes: 3, OneWay: true, Duration: 1.5, Timeout: math.Inf(1), Capacity: 4},
		{To: nav.Tile{Y: 3}, Shut: true, Walked: true, Action: "öffnen", Openers: 2, OpenCost: 0.5},
	} {
		g, _ := nav.NewGrid(4, 4, nav.Layout{})
		id, err := g.AddLink(want)
		if err != nil {
			t.Fatal(err)
		}
		imported, err := savedmap.Import(savedmap.Export(g.Clone()))
		if err != nil {
			t.Fatal(err)
		}
		restored, _ := nav.NewGrid(4, 4, nav.Layout{})
		w := wire.Writer(nil)
		g.Code(&w)
		r := wire.Reader(w.Bytes())
		restored.Code(&r)
		for _, other := range []*nav.Grid{imported, restored} {
			if got, _ := other.Link(id); got != want {
				t.Errorf("got %+v; want %+v", got, want)
			}
		}
	}
}
