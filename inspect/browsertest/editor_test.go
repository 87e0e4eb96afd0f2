package browsertest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// serveEditor runs `noumiso edit` on a file, and returns the address that it prints.
func serveEditor(t *testing.T, file string) string {
	program := filepath.Join(t.TempDir(), "noumiso")
	goTool(t, nil, "build", "-o", program, "./cmd/noumiso")
	cmd := exec.Command(program, "edit", file)
	return strings.TrimSpace(firstLine(t, cmd, cmd.StdoutPipe))
}

// setText replaces the editor's text, as pasting over all of it does.
func (b browser) setText(text string) {
	b.Helper()
	b.eval(`text.value = ` + quote(text) + `; text.dispatchEvent(new Event('input'))`)
}

// holds waits until the editor's text has a part, and has been checked.
func (b browser) holds(part string) {
	b.Helper()
	if !eventually(func() bool {
		return strings.Contains(b.eval("text.value"), part) && b.text("#verdict") != "Checking…"
	}) {
		b.shoot("failure")
		b.Fatalf("the text lacks %q:\n%s\n%s", part, b.eval("text.value"), b.text("#problems"))
	}
}

// within returns a place in the first element that a selector picks whose text starts so, as shares of its size.
func (b browser) within(selector, text string, across, down float64) (x, y float64) {
	b.Helper()
	b.see(selector, text)
	return b.point(fmt.Sprintf(`const e = [...document.querySelectorAll(%s)].find(e => e.textContent.startsWith(%s));
		e.scrollIntoView({block: 'nearest', inline: 'nearest'}); const r = e.getBoundingClientRect(); [r.x + r.width * %v, r.y + r.height * %v]`, quote(selector), quote(text), across, down))
}

// The places on a card at which a drop means each thing.
var before, after, inside, round = [2]float64{0.5, 0.1}, [2]float64{0.5, 0.9}, [2]float64{0.6, 0.5}, [2]float64{0.1, 0.5}

// drag takes a kind from the palette, or a card, to a card or an empty slot.
func (b browser) drag(from, name string, where [2]float64, target string) {
	b.Helper()
	b.within(from, name, 0.5, 0.5)
	toX, toY := b.within(".card:not(.root), .slot", target, where[0], where[1])
	fromX, fromY := b.within(from, name, 0.5, 0.5)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY, 3))
}

// offer picks what a port's box suggests.
func (b browser) offer(port, suggestion string) {
	b.Helper()
	b.see("#form [data-port="+port+"]", port)
	b.click("#form [data-port="+port+"] input", "")
	b.click("#form .menu:not([hidden]) div", suggestion)
}

// shootSizes takes a picture at each of the sizes that the page is designed for.
func (b browser) shootSizes(name string) {
	b.Helper()
	for _, size := range [][2]int64{{960, 600}, {1280, 800}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.shoot(fmt.Sprint(name, "-", size[0]))
		hidden := b.eval(`['shelf', 'file', 'undo', 'save', 'verdict', 'map', 'form'].filter(id => {
			const r = document.getElementById(id).getBoundingClientRect(); return r.width < 20 || r.right > innerWidth || r.bottom > innerHeight; })`)
		if hidden != "" {
			b.Errorf("at %v, these are not in view: %s", size, hidden)
		}
	}
}

func fileHolds(t *testing.T, file, want string) {
	t.Helper()
	var got []byte
	if !eventually(func() bool { got, _ = os.ReadFile(file); return string(got) == want }) {
		t.Fatalf("the file holds:\n%s\nand not:\n%s", got, want)
	}
}

func TestAGuardIsBuiltByMouseAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "guard.yaml")
	if err := os.WriteFile(file, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	b := open(t, serveEditor(t, file))
	b.see(".slot", "Drag a node here")
	b.shootSizes("empty")
	b.drag(".kind", "Selector", inside, "Drag a node")
	b.drag(".kind", "Wait", inside, "+ Add")
	b.see(".card[data-status=running]", "Wait")

	b.drag(".kind", "Query", before, "Wait")
	b.see("#form h2", "Query")
	b.offer("result", "cover")
	b.holds("Query: cover")
	b.drag(".kind", "Grid", inside, "+ Add")
	b.see("#preview", "points pass")
	b.drag(".kind", "Hidden", after, "Grid")
	b.see("#form h2", "Hidden")
	b.offer("from", "threat")
	b.see("#preview", "Hidden rejects")
	b.drag(".kind", "Near", after, "Hidden")
	b.see("#form h2", "Near")
	b.click("#form [data-port=reach] button", "+")
	b.holds("reach: 11")

	b.drag(".kind", "If", round, "Query")
	b.see("#form h2", "If")
	b.see("#verdict", "not applied")
	b.see(".card.wrong", "If")
	b.offer("condition", "enemy")
	b.click("#form [data-port=abort] button", "LowerPriority")
	b.holds("abort: LowerPriority")
	b.click(".kind", "MoveTo")
	b.see("#form h2", "MoveTo")
	b.click("#form .field input", "")
	b.click("#form .menu:not([hidden]) div", "cover")
	b.holds("MoveTo: cover")
	b.see(".card[data-status=running]", "MoveTo")

	b.click(".card", "Hidden")
	b.see("#preview", "Hidden rejects")
	b.shootSizes("guard")
	b.click("#pause", "Pause") // so that the square stays under the pointer
	b.see("#pause", "Resume")
	b.click("#form [data-port=margin] button", "+")
	b.holds("margin: 0.1")
	b.click("#undo", "")
	b.holds("threat\n                - Near")
	b.click("#preview button", "Zoom")
	x, y := b.point(`import('./map.js').then(m => { const [x, y] = m.toScreen(m.overlay.handles.find(h => h.label === 'threat').at), r = map.getBoundingClientRect(); return [x + r.x, y + r.y]; })`)
	b.do(chromedp.DragAndDropXY(x, y, x+20, y+20, 3))
	b.see("#preview", "Reset")

	b.drag(".card", "Wait", before, "If")
	b.holds("Selector:\n        - Wait")
	b.click("#undo", "")
	b.holds("Selector:\n        - If")
	b.click("#save", "")
	fileHolds(t, file, `version: 1

keys:
  cover: vec
  threat: vec
  enemy: entity

trees:
  guard:
    - Selector:
        - If: enemy
          abort: LowerPriority
          do:
            - Query: cover
              do:
                - Grid: {radius: 6, spacing: 1}
                - Hidden: threat
                - Near: {reach: 11}
            - MoveTo: cover
        - Wait: 1
`)
	b.see("#verdict", "saved")
}

func TestAnExamplesFileKeepsItsLayout(t *testing.T) {
	original, err := os.ReadFile("../../example/guards/guards.yaml")
	file := filepath.Join(t.TempDir(), "guards.yaml")
	if err == nil {
		err = os.WriteFile(file, original, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	b := open(t, serveEditor(t, file))
	b.see("#verdict", "Running, and saved")
	b.click(".card", "Remembers")
	b.shootSizes("example")

	b.click("#trees button", "TakeCover")
	b.click(".card", "Reachable")
	b.click("#form button", "Copy")
	b.click("#trees button", "StepOut")
	b.click(".card", "WithinWalk")
	b.click("#form button", "Paste")
	b.holds("WithinWalk: 4\n        - Reachable")

	b.click("#shelf nav button", "Keys")
	b.click("#key-list button", "beat")
	b.see("#form h2", "beat")
	b.click("#form button", "Delete")
	b.see("#problems", "still used by 1 node")
	b.enter("#form [name=name]", "rounds")
	b.see("#form h2", "rounds")
	b.click("#key-list button", "hp")
	b.see("#form h2", "hp")
	b.enter("#form [name=value]", "77")
	b.see("#key-list [name=hp] output", "77")
	b.shootSizes("keys")
	b.click("#save", "")
	fileHolds(t, file, strings.NewReplacer("  beat:", "  rounds:", "MoveAlong: beat", "MoveAlong: rounds", "WithinWalk: 4\n", "WithinWalk: 4\n        - Reachable\n").Replace(string(original)))
}
