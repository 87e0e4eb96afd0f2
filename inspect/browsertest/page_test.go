package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/blackboard"
)

// busyTree changes its branch, its keys and its query several times a second, and is large enough to be folded.
var busyTree = `version: 1
keys:
  hp: {type: float, default: 80}
  job: name
  beat: points
  spot: vec
  post: {type: vec, default: "12, 8"}
  gate: {type: vec, default: "4, 4"}
trees:
 busy:
  Repeat: -1
  do:
    - Sequence:
        - Query: {result: spot, claim: 1}
          do: [{Grid: {radius: 2, spacing: 1}}, {Near: {to: post, reach: 30}}, {Near: {to: gate, reach: 60}}]
        - {Sequence: [` + strings.Repeat("{Wait: 0.01}, ", 8) + `], name: first}
        - {Sequence: [` + strings.Repeat("{Wait: 0.01}, ", 14) + `], name: second}
`

// busyGame runs on a goroutine of its own. Between its frames, a test may hold its lock and look inside.
type busyGame struct {
	sync.Mutex
	*inspect.Inspector
	board *blackboard.Board
	job   blackboard.Key[blackboard.Name]
	beat  blackboard.Points
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startBusyGame has agent 1 in one corner of its map, and agent 2 in the other.
func startBusyGame(t *testing.T, side int) *busyGame {
	defs := noumiso.NewDefinitions()
	g := &busyGame{job: noumiso.Key[blackboard.Name](defs, "job"), beat: noumiso.Points(defs, "beat")}
	tree := must(defs.LoadTree(fstest.MapFS{"busy.yaml": {Data: []byte(busyTree)}}, "busy.yaml"))
	ai := must(noumiso.New(defs, noumiso.Config{Grid: must(nav.NewGrid(side, side, nav.Layout{})), Workers: 1}))
	world := noumiso.NewWorld(ai)
	g.board = world.Get(world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 8.5, Y: 8.5})).Blackboard
	world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: float64(side - 5), Y: float64(side - 5)})
	g.job.Set(g.board, blackboard.NameOf("known to the game alone"))
	for i := range 40 {
		g.beat.Add(g.board, noumiso.Vec{X: float64(i) / 3, Y: 1})
	}
	g.Inspector = must(inspect.New(ai, inspect.Options{}))
	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Second / 60) {
			g.Lock()
			ai.Step()
			g.Unlock()
		}
	}()
	return g
}

func (b browser) until(script string) {
	b.Helper()
	if !eventually(func() bool { return b.eval(script) == "true" }) {
		b.shoot("failure")
		b.Fatal("it never came true that ", script)
	}
}

// inSight is a script for whether an element can be seen whole, with nothing over it.
func inSight(selector string) string {
	return `{ const e = document.querySelector(` + quote(selector) + `), r = e.getBoundingClientRect();
		r.width > 100 && r.right <= innerWidth && e.scrollWidth <= e.clientWidth && getComputedStyle(e).display !== 'none' }`
}

// awaitUpdates returns once the page has shown the game's state a few more times.
func (b browser) awaitUpdates() {
	b.Helper()
	for range 2 {
		b.until(`clock.textContent !== ` + quote(b.text("#clock")))
	}
}

// clickSlowly takes the pointer to a panel, then to an element, and holds the button down. The page is updated at each stage.
func (b browser) clickSlowly(selector string) {
	b.Helper()
	b.until(`Boolean(document.querySelector(` + quote(selector) + `))`)
	find := `window.target = document.querySelector(` + quote(selector) + `); `
	middle := `{ const r = target.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2] }`
	x, y := b.point(find + `target = target.closest('#graph, #why, #events, [role=tabpanel]'); ` + middle)
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	b.awaitUpdates()
	x, y = b.point(find + `target.scrollIntoView({block: 'nearest', inline: 'nearest'}); ` + middle)
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	b.awaitUpdates()
	b.eval(`window.clicked = false; target.addEventListener('click', () => { clicked = true; })`)
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	b.awaitUpdates()
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	if b.eval("clicked") != "true" {
		b.Error("a click was lost on ", selector)
	}
}

func TestThePageTellsTheTruthAboutABusyAgent(t *testing.T) {
	var game atomic.Pointer[busyGame]
	game.Store(startBusyGame(t, 24))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		g := game.Load()
		if g == nil {
			panic(http.ErrAbortHandler) // which drops the connection, as a game that has exited does
		}
		g.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	b := open(t, server.URL)
	b.do(chromedp.EmulateViewport(960, 600))
	b.see("#clock", "frame")
	b.enter("#find", "1")
	b.see("#name", "agent 1")
	step := func(name string, check func(browser)) {
		t.Run(name, func(t *testing.T) { check(browser{t, b.ctx}) })
	}
	step("keys", func(b browser) { checkKeys(b, game.Load()) })
	step("clicks", checkClicks)
	step("the past", checkThePast)
	step("shortcuts", checkShortcuts)
	step("long waits", func(b browser) {
		got := b.eval(`import('./common.js').then(async ({post}) => {
			const state = await post('state'); state.Costs.Queues[0].P99 = 63; (await import('./costs.js')).show(state); return costs.textContent; })`)
		if !strings.Contains(got, ", 63 or more") {
			b.Error(got)
		}
	})
	step("an exit and a restart", func(b browser) {
		game.Store(nil)
		b.see("#notice", "cannot be reached")
		b.until(inSight("#notice"))
		b.shoot("exited")
		game.Store(startBusyGame(t, 300))
		b.see("#name", "Click an agent")
		b.until(onTheMap(300, 300) + ".then(is => is && notice.hidden)")
	})
	step("find", func(b browser) {
		b.enter("#find", "-2")
		b.see("#notice", "“-2” is not an agent's number")
		for _, c := range []struct{ agent, at, other float64 }{{1, 8.5, 295}, {2, 295, 8.5}} {
			b.enter("#find", fmt.Sprint(c.agent))
			b.until(onTheMap(c.at, c.at))
			b.until(onTheMap(c.other, c.other) + ".then(is => !is)")
		}
		b.click("#previous", "Back to agent 1")
		b.see("#events", "not watched")
	})
}

// onTheMap is a script for whether a point of the game is in view.
func onTheMap(x, y float64) string {
	return fmt.Sprintf(`import('./map.js').then(m => m.toScreen([%v, %v]).every((v, i) => v >= 0 && v <= [map.clientWidth, map.clientHeight][i]))`, x, y)
}

func checkKeys(b browser, g *busyGame) {
	b.enter("[name=hp]", "low")
	b.see("#key-error", "takes a number")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.until(`!document.querySelector('#key-error')`)

	b.enter("[name=job]", "")
	b.see("#keys", "points: 40")
	b.eval(`{ const e = document.querySelector('[name=beat]'); e.focus(); e.setSelectionRange(e.value.length, e.value.length) }`)
	b.shoot("points")
	b.do(chromedp.KeyEvent("; 7, 7" + kb.Enter))
	b.see("#keys", "points: 41")
	g.Lock()
	defer g.Unlock()
	if g.job.Get(g.board) != blackboard.NameOf("known to the game alone") || g.beat.At(g.board, 38).X != 38./3 {
		b.Errorf("values that were not typed over have changed: %x, %v", g.job.Get(g.board), g.beat.At(g.board, 38))
	}
}

func checkClicks(b browser) {
	b.click("[role=tab]", "Query")
	b.see("#query", "Query spot")
	b.see("#points tr:first-child", "Near 2Near 3")
	b.until(`import('./map.js').then(m => m.overlay.handles.map(h => h.label).join() === 'self,post,gate')`)
	b.clickSlowly("#zoom")
	b.shoot("held")
	b.click("[role=tab]", "Agent")
	b.clickSlowly("#graph .node")
	b.see(".node.asked", "Repeat")
	b.clickSlowly("#break")
	b.see(".node.breakpoint", "Repeat")
	b.clickSlowly("#events li")
	b.see("#when", "frame")
}

func checkThePast(b browser) {
	b.see("#name", "busy, at ")
	b.until(inSight("#present"))
	b.see("#why label", "from now on")
	b.shoot("past")
	b.click("[role=tab]", "Costs")
	b.until(`getComputedStyle(costs, '::before').content.includes('shows the present')`)
	b.click("[role=tab]", "Agent")
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, 5, 450)) // onto the graph, which then stays as it is
	b.click(".node", "Query")
	b.see("#graph", "Near gate") // which was folded away
	b.click("#live", "")
	b.until(`!` + "document.querySelector('#present').checkVisibility()")
}

func checkShortcuts(b browser) {
	for _, control := range []string{"#fit", "#layers button", "#follow"} {
		b.click(control, "")
		b.do(chromedp.KeyEvent(" "))
		b.see("#pause", "Resume")
		b.click(control, "")
		paused := b.text("#clock")
		b.do(chromedp.KeyEvent("."))
		b.until(`clock.textContent !== ` + quote(paused))
		b.do(chromedp.KeyEvent(" "))
		b.see("#pause", "Pause")
	}
	b.until(`!follow.checked && layers.firstChild.ariaPressed === 'true'`)
}
