// Command web runs the guards scene in a browser. docs/examples.md says how to build and serve it.
package main

import (
	"fmt"
	"image/color"
	"log"
	"strconv"
	"syscall/js"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/guards"
	"github.com/noumiso/noumiso/inspect/draw"
)

const side = 640 // pixels

func main() {
	document, query := js.Global().Get("document"), js.Global().Get("URLSearchParams").New(js.Global().Get("location").Get("search"))
	setting := func(name string, usual, most int) int {
		if n, err := strconv.Atoi(query.Call("get", name).String()); err == nil {
			return max(0, min(n, most))
		}
		return usual
	}
	config := noumiso.Config{Seed: uint64(setting("seed", 1, 1<<30))}
	options, err := guards.Yard(config)
	if err != nil {
		log.Fatal(err)
	}
	if agents := setting("agents", -1, 20_000); agents >= 0 {
		options = guards.Options{Scattered: agents, Config: config}
	}
	scene, err := guards.New(options)
	if err != nil {
		log.Fatal(err)
	}
	ai, last := scene.AI, setting("ticks", -1, 1<<30)
	picture := draw.NewPicture(ai.Grid().Bounds(), side, color.NRGBA{R: 0x16, G: 0x19, B: 0x20, A: 0xff})
	draw.Walls(picture, ai.Grid(), color.NRGBA{R: 0x3c, G: 0x42, B: 0x50, A: 0xff})
	picture.Keep()
	picture.Legend(guards.Legend(), "")

	canvas, size := document.Call("getElementById", "scene"), picture.Image().Rect.Size()
	canvas.Set("width", size.X)
	canvas.Set("height", size.Y)
	pen := canvas.Call("getContext", "2d")
	pixels, frames := pen.Call("createImageData", size.X, size.Y), make(chan float64, 1)
	wake := js.FuncOf(func(_ js.Value, args []js.Value) any { frames <- args[0].Float(); return nil })
	for before, owed := 0., 0.; ; {
		js.Global().Call("requestAnimationFrame", wake)
		now := <-frames
		for before, owed = now, min(owed+float64((now-before)*0.06), 4); owed >= 1 && ai.Frame() != last; owed-- {
			ai.Step()
		}
		picture.Clear()
		scene.Draw(picture)
		js.CopyBytesToJS(pixels.Get("data"), picture.Image().Pix)
		pen.Call("putImageData", pixels, 0, 0)
		status := document.Call("getElementById", "status")
		status.Set("textContent", fmt.Sprint("frame ", ai.Frame()))
		if ai.Frame() == last {
			status.Set("textContent", fmt.Sprintf("frame %d, hash %016x", last, ai.Hash()))
			return
		}
	}
}
