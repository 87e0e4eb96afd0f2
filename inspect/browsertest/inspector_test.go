package browsertest

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/nav"
)

const markup = `<img src=x onerror="throw 1">`

const sentry = `version: 1
keys:
  hp: {type: float, default: 80}
  spot: vec
  threat: {type: vec, default: "18, 10"}
trees:
 sentry:
  Selector:
    - If: {condition: hp < 50, abort: LowerPriority}
      do:
        - Query: spot
          do:
            - Grid: {radius: 4, spacing: 1}
            - Hidden: threat
            - Near: {to: self, reach: 8}
        - Wait: {seconds: 900, name: hide}
    - Sequence:
        - Wait: {seconds: 900, name: '` + markup + `'}
`

func serveSentry(t *testing.T) string {
	defs := noumiso.NewDefinitions()
	tree, err := defs.LoadTree(fstest.MapFS{"sentry.yaml": {Data: []byte(sentry)}}, "sentry.yaml")
	if err != nil {
		t.Fatal(err)
	}
	grid, _ := nav.NewGrid(24, 20, nav.Layout{})
	for y := range 3 {
		grid.SetWall(nav.Tile{X: 12, Y: 6 + y}, true)
	}
	ai, _ := noumiso.New(defs, noumiso.Config{Grid: grid})
	world := noumiso.NewWorld(ai)
	world.Spawn(noumiso.Kind{}, noumiso.Vec{X: 18, Y: 10})
	world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 10.5, Y: 10.5})
	in, err := inspect.Serve(ai, inspect.Options{Title: markup})
	if err != nil {
		t.Fatal(err)
	}
	stop := make(chan struct{})
	go func() {
		for ; ; time.Sleep(time.Second / 60) {
			select {
			case <-stop:
				_ = in.Close()
				return
			default:
				ai.Step()
			}
		}
	}()
	t.Cleanup(func() { stop <- struct{}{} })
	return in.URL()
}

func TestADesignerFindsOutWhy(t *testing.T) {
	b := open(t, serveSentry(t))
	b.see("#title", markup)
	b.do(chromedp.MouseClickXY(b.onMap(10.5, 10.5)))
	b.see("#name", "agent 2")
	b.see(".node.running", markup)
	if b.eval("document.images.length") != "0" {
		t.Error("a name became markup")
	}

	b.click(".node", "hide")
	b.click("#why label", "Break here")
	b.see(".node.breakpoint", "hide")
	b.enter("[name=hp]", "low")
	b.see("#key-error", `key "hp" takes a number`)
	b.enter("[name=hp]", "20")
	b.see("#notice", "breakpoint")
	b.see(".node.running", "hide")
	b.click(".node.aborted", markup)
	b.see("#why", "Aborted by the observer If hp < 50, abort: LowerPriority: hp changed from 80 to 20.")
	b.shoot("abort")

	paused := b.text("#clock")
	b.click("[role=tab]", "Query")
	b.see("#query", " points")
	for _, verdict := range []string{"chosen", "rejected by Hidden", "never tested by Hidden"} {
		b.see("#points", verdict)
	}
	best, spot := b.text("#points .chosen"), b.eval("document.querySelector('[name=spot]').value")
	fromX, fromY := b.onMap(18, 10)
	toX, toY := b.onMap(10, 2)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 4))
	b.see("#query", "a trial")
	b.shoot("trial")
	if b.text("#points .chosen") == best || b.eval("document.querySelector('[name=spot]').value") != spot || b.text("#clock") != paused {
		t.Errorf("the trial chose %s, and the game is at %s", b.text("#points .chosen"), b.text("#clock"))
	}
	b.click("#real", "")
	b.see("#points .chosen", best)

	x, y := b.point(`const r = scrub.getBoundingClientRect(); [r.x + 2, r.y + 9]`)
	b.do(chromedp.MouseClickXY(x, y))
	b.see(".node.running", markup)
	b.click("#live", "")
	b.see(".node.running", "hide")
	b.click("#pause", "Resume")

	b.click("#modes button", "Edit")
	b.see("#file", "sentry.yaml")
	b.click("#toolbar button", "Both")
	b.setText(strings.Replace(sentry, "Hidden: threat", "Hiden: threat", 1))
	b.see("#problems", `14:15 unknown node "Hiden"; did you mean "Hidden"`)
	b.click("#problems button", "Hiden")
	b.see("#lines .wrong", "14Hiden")
	b.see(".card[data-status=running]", "hide")
	if b.see(".card", markup); b.eval("document.images.length") != "0" {
		t.Error("a name became markup")
	}
	b.shoot("broken")
	b.setText(strings.Replace(sentry, "900, name: hide", "800, name: crouch", 1))
	b.see("#verdict", "Not applied yet")
	b.click("#apply", "")
	b.see(".node.running", "crouch")
	b.see("#events", "replaced or reloaded")
}
