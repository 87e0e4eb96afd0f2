package main

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
)

// plot draws the scale figures as two charts.
func plot(figures []figure) *draw.Picture {
	const width, height, top, floor = 900, 380, 60, 320
	ink, faint, line := color.NRGBA{R: 0xdf, G: 0xe3, B: 0xec, A: 0xff}, color.NRGBA{R: 0x3c, G: 0x42, B: 0x50, A: 0xff}, color.NRGBA{R: 0x7f, G: 0xb0, B: 0xff, A: 0xff}
	p := draw.NewPicture(geom.Rect{Max: geom.Vec{X: width, Y: height}}, width, color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff})
	for i, chart := range [][2]string{{"agents", "a tenth at full detail, two workers"}, {"workers", "50,000 agents at full detail"}} {
		var points []figure
		left, most := float64(70+i*width/2), 100.
		for _, f := range figures {
			if name, ok := strings.CutPrefix(f.Name, "scale."+chart[0]+"."); ok {
				points, most = append(points, figure{strings.TrimSuffix(name, ".p50"), f.Value, f.Unit}), max(most, 1.1*f.Value)
			}
		}
		step := 50 * float64(1+int(most)/250)
		y := func(v float64) float64 { return floor - (floor-top)*v/most }
		for v := 0.; v <= most; v += step {
			p.Line(geom.Vec{X: left, Y: y(v)}, geom.Vec{X: left + 350, Y: y(v)}, faint)
			p.Label(geom.Vec{X: left - 40, Y: y(v) - 7}, fmt.Sprintf("%4.0f", v), ink)
		}
		p.Label(geom.Vec{X: left - 40, Y: 18}, "ns for each agent: "+chart[1], ink)
		p.Label(geom.Vec{X: left + 150, Y: floor + 30}, chart[0], ink)
		var last geom.Vec
		for k, f := range points {
			at := geom.Vec{X: left + 350*(float64(k)+0.5)/float64(len(points)), Y: y(f.Value)}
			p.Disc(at, 4, line)
			if k > 0 {
				p.Line(last, at, line)
			}
			p.Label(at.Add(geom.Vec{X: -10, Y: -22}), fmt.Sprintf("%.0f", f.Value), line)
			p.Label(geom.Vec{X: at.X - 3.5*float64(len(f.Name)), Y: floor + 8}, f.Name, ink)
			last = at
		}
	}
	return p
}
