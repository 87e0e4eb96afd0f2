package main

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/draw"
	"github.com/noumiso/noumiso/inspect/watch"
)

const (
	ticksPerFrame = 4   // in a GIF, if it plays in real time
	mostFrames    = 600 // a longer run is sped up to fit
)

// film draws a scene for --png and --gif.
type film struct {
	scene   scene
	flags   flags
	picture *draw.Picture
	gif     *draw.GIF
	every   int
	watcher *watch.Watcher // nil without layers
	layers  watch.Layers
}

func newFilm(s scene, f flags, w *watch.Watcher) *film {
	fi := &film{scene: s, flags: f, every: max(ticksPerFrame*f.Speed, f.ticks()/mostFrames), watcher: w}
	fi.layers, _ = watch.ParseLayers(f.Layers)
	if f.Watch == 0 { // Validate has checked them
		fi.layers |= watch.Everyone
	}
	if f.PNG == "" && f.GIF == "" {
		return fi
	}
	width, height := s.ai.Grid().Size()
	pixels := cmp.Or(f.Pixels, min(max(4*max(width, height), 800), 2048))
	fi.picture = draw.NewPicture(s.ai.Grid().Bounds(), pixels, color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff})
	if f.GIF != "" {
		fi.gif = draw.NewGIF(ticksPerFrame * time.Second / 60)
		fi.record()
	}
	return fi
}

func (fi *film) record() {
	if fi.gif != nil && fi.scene.ai.Frame()%fi.every == 0 {
		fi.paint()
		fi.gif.Add(fi.picture)
	}
}

func (fi *film) paint() {
	ai := fi.scene.ai
	fi.picture.Clear()
	draw.Walls(fi.picture, ai.Grid(), color.NRGBA{R: 0x3c, G: 0x42, B: 0x50, A: 0xff})
	if fi.watcher != nil {
		fi.watcher.Draw(fi.picture, fi.layers, geom.Rect{})
	}
	fi.scene.draw(fi.picture)
	fi.picture.Legend(fi.scene.legend, fmt.Sprintf("%s, %.1f s: %s", fi.flags.Scene, ai.Now(), fi.scene.caption()))
}

func (fi *film) save() (err error) {
	if fi.flags.PNG != "" {
		fi.paint()
		err = cli.WritePNG(fi.flags.PNG, fi.picture)
	}
	if fi.gif != nil {
		err = errors.Join(err, cli.WriteGIF(fi.flags.GIF, fi.gif))
	}
	return err
}
