package browsertest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const watchman = `# The night watch.
version: 1
keys:
  hp: {type: float, default: 80}
trees:
  Watch:
    Sequence:
      # Stand still.
      - Wait: 900 # seconds
      - Salute
  Sleeper: [{Wait: 900}]
`

// serveFolder runs a game that loads watchman from a folder, and grants that. It returns the editor's address and the file.
func serveFolder(t *testing.T) (url, file string) {
	dir := t.TempDir()
	file = filepath.Join(dir, "watch.yaml")
	if err := os.WriteFile(file, []byte(watchman), 0o644); err != nil {
		t.Fatal(err)
	}
	defs := noumiso.NewDefinitions()
	salute := defs.Task("Salute", func(*noumiso.Actor) bt.Status { return bt.Success }, bt.Doc("Raises a hand."))
	tree, err := defs.LoadTree(os.DirFS(dir), "watch.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := defs.Tree("Greeter", bt.Sequence(salute, bt.Wait(2))); err != nil {
		t.Fatal(err)
	}
	grid, _ := nav.NewGrid(24, 20, nav.Layout{})
	ai, _ := noumiso.New(defs, noumiso.Config{Grid: grid})
	world := noumiso.NewWorld(ai)
	first := world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 5, Y: 5})
	world.Spawn(noumiso.Kind{Tree: defs.Library().Tree("Sleeper")}, noumiso.Vec{X: 9, Y: 5})
	in, err := inspect.Serve(ai, inspect.Options{Folder: dir})
	if err != nil {
		t.Fatal(err)
	}
	in.Watcher().Watch(first)
	stop := make(chan struct{})
	go func() {
		for {
			select {
			case <-stop:
				_ = in.Close()
				return
			case <-time.After(time.Second / 60):
				ai.Step()
			}
		}
	}()
	t.Cleanup(func() { stop <- struct{}{} })
	return in.URL() + "#edit", file
}

// press types as a keyboard does, where a page that takes a key as a command keeps it from being typed too. The driver
// would send the character apart from the key.
func (b browser) press(keys string, with ...kb.Modifier) {
	b.Helper()
	for _, r := range keys {
		b.do(chromedp.KeyEvent(string(r), chromedp.KeyModifiers(with...), func(p *input.DispatchKeyEventParams) {
			if p.Type == kb.KeyChar {
				p.Modifiers |= int64(kb.ModifierAlt) // which has the driver leave it out
			} else if p.Type == kb.KeyDown && len(with) == 0 {
				p.Text = kb.Keys[r].Text
			}
		}))
	}
}

func TestATreeIsEditedByKeyboardAlone(t *testing.T) {
	url, file := serveFolder(t)
	b := open(t, url)
	b.see(".card[data-status=running]", "Wait")
	b.press(kb.ArrowRight + kb.ArrowRight)
	b.see("#form h2", "Wait")
	b.press("wif" + kb.Enter)
	b.see("#form h2", "If")
	b.press(kb.Enter)
	b.see("#form .field:focus-within", "condition")
	b.press("h" + kb.Tab + " > hq" + kb.Enter)
	b.see("#form [data-port=condition] .mistakes", `unknown key "hq"`)
	b.press(kb.Backspace + kb.Backspace + "5" + kb.Enter + kb.Escape)
	b.holds("If: hp > 5")

	b.press("nraises" + kb.Enter) // the game's own node, by its doc
	b.holds("- Salute\n      - Salute")
	b.press(kb.ArrowUp, kb.ModifierAlt)
	b.holds("Sequence:\n      - Salute")
	b.press(kb.ArrowDown + kb.ArrowDown + kb.Delete)
	b.holds("seconds\n  Sleeper")
	b.press("z", kb.ModifierCtrl)
	b.holds("- Salute\n  Sleeper")
	b.press("y", kb.ModifierCtrl)
	b.holds("seconds\n  Sleeper")
	b.press("d", kb.ModifierCtrl)
	b.press("s")
	b.see("#form .field:focus-within", "name")
	b.press("Rest" + kb.Enter)
	b.holds("SubTree: Rest")
	b.press(kb.PageUp + kb.PageUp + kb.ArrowRight + kb.ArrowRight + kb.ArrowDown + kb.ArrowDown)
	b.see(".card[aria-selected=true]", "Rest")

	b.press("nstatemachine" + kb.Enter)
	b.see("#form h2", "StateMachine")
	b.press("astate" + kb.Enter)
	b.see(".card[aria-selected=true]", "idle")
	b.press("atransition" + kb.Enter)
	b.see("#form h2", "Transition")
	b.press(kb.Enter)
	b.see("#form .field:focus-within", "to")
	b.press(kb.ArrowDown + kb.Enter)
	b.see(".card.target", "idle")
	b.press(kb.Tab + "hp < 1")
	b.press("s", kb.ModifierCtrl)
	fileHolds(t, file, `# The night watch.
version: 1
keys:
  hp: {type: float, default: 80}
trees:
  Watch:
    Sequence:
      - Salute
      # Stand still.
      - If: hp > 5
        do:
          - Wait: 900 # seconds
      - SubTree: Rest
      - StateMachine:
          - State: idle
            do:
              - Transition: idle
                if: hp < 1
  Sleeper: [{Wait: 900}]
  Rest:
    # Stand still.
    - If: hp > 5
      do:
        - Wait: 900 # seconds
`)
	b.click("#toolbar button", "Both")
	b.shootSizes("both")
	b.click("#modes button", "Inspect")
	b.see("#graph text", "Rest If hp > 5")
}

func TestUndoAndRedoSurviveAReloadAndAnotherFile(t *testing.T) {
	url, _ := serveFolder(t)
	b := open(t, url)
	b.see("#verdict", "Running, and saved")
	b.click("#toolbar button", "Text")
	b.setText(strings.Replace(watchman, "900 #", "901 #", 1))
	b.click("#save", "")
	b.see("#verdict", "Running, and saved")
	reload := func() {
		b.do(chromedp.Reload())
		b.eval(`window.faults = []`)
		b.see("#verdict", "Running")
	}
	reload()
	b.click("#undo:enabled", "")
	b.holds("900 #")
	b.eval(`file.value = 'Greeter (built in Go).yaml'; file.onchange()`)
	b.holds("Greeter:")
	b.eval(`file.value = 'watch.yaml'; file.onchange()`)
	b.holds("900 #")
	b.click("#redo:enabled", "")
	b.holds("901 #")
}

func TestTheTextIsSafeAndTheVerdictTrue(t *testing.T) {
	url, file := serveFolder(t)
	b := open(t, url)
	b.see("#verdict", "Running, and saved")
	b.click("#toolbar button", "Text")
	b.eval(`text.focus(); text.setSelectionRange(0, 0)`)
	b.press(kb.Tab + " .")
	b.holds("   .# The night")
	if b.eval("document.activeElement.id") != "text" || b.text("#pause") != "Pause" {
		t.Error("Tab left the text, or typing paused the game")
	}

	longer := strings.Replace(watchman, "900 #", "901 #", 1)
	b.setText(longer)
	b.click("#apply", "")
	b.see("#verdict", "Applied")
	for text, mistake := range map[string]string{
		strings.Replace(longer, "Salute", "Salut", 1):   `unknown node "Salut"`,
		strings.Replace(longer, "Sleeper", "Dozer", 1):  `the tree "Sleeper" is gone, but agent 2 runs it`,
		strings.Replace(longer, "Salute", `"Salute`, 1): "10:9",
	} {
		b.setText(text)
		b.press(kb.Enter, kb.ModifierCtrl)
		b.see("#problems", mistake)
		b.see("#verdict", "1 mistake, so not applied")
	}

	draft := strings.Replace(longer, "Salute", "Unfinished", 1)
	b.setText(draft)
	b.see("#problems", "Unfinished")
	b.do(chromedp.Reload())
	b.eval(`window.faults = []`)
	b.see("#problems", "Unfinished")
	b.setText(longer)
	b.see("#verdict", "Applied")

	theirs := strings.Replace(watchman, "night", "day", 1)
	if err := os.WriteFile(file, []byte(theirs), 0o644); err != nil {
		t.Fatal(err)
	}
	b.click("#save", "")
	b.see("#conflict", "changed on disk")
	fileHolds(t, file, theirs)
	b.click("#conflict button", "Take theirs")
	b.holds("day watch")
	b.click("#undo", "")
	b.holds("901")

	b.setText(draft)
	b.see("#problems", "Unfinished")
	b.eval(`fetch('api/edit', {method: 'POST', headers: {'Content-Type': 'application/json'},
		body: JSON.stringify({Name: 'watch.yaml', Text: ` + quote(watchman) + `, Over: ` + quote(longer) + `, Apply: true})})`)
	b.see("#conflict", "another tab")
	b.click("#conflict button", "Keep mine")
	b.holds("Unfinished")

	b.eval(`file.value = 'Greeter (built in Go).yaml'; file.onchange()`)
	b.holds("Greeter:")
	b.eval(`HTMLAnchorElement.prototype.click = function () { window.named = this.download; }; URL.createObjectURL = blob => { window.blob = blob; return ''; }`)
	b.click("#download", "")
	if got := b.eval(`blob.text().then(text => named + text)`); !strings.HasPrefix(got, "Greeter.yamlversion: 1") || b.eval("save.disabled") != "true" {
		t.Errorf("downloaded %q", got)
	}
}
