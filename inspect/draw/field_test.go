package draw_test

import (
	"image/color"
	"testing"

	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/flow"
)

func TestAFieldIsDrawnAsFarAsItHasGrown(t *testing.T) {
	g, err := nav.NewGrid(10, 1, nav.Layout{})
	if err != nil {
		t.Fatal(err)
	}
	var goals flow.Goals
	goals.Set(g, nav.Tile{})
	cache := flow.NewCache(g, 0)
	field := cache.Field(cache.Open(nav.Mover{}, &goals))
	field.Want(nav.Tile{X: 4})
	cache.Work(1 << 20)

	p := draw.NewPicture(g.Bounds(), 200, color.NRGBA{A: 255})
	draw.Field(p, nil, color.NRGBA{R: 255, A: 255})
	draw.Field(p, field, color.NRGBA{R: 255, A: 255})
	for x := 1; x < 10; x++ {
		if drawn := p.Image().RGBAAt(20*x+3, 10).R > 0; drawn != (x <= 4) {
			t.Errorf("tile %d has a stroke towards the goal: %v", x, drawn)
		}
	}
}
