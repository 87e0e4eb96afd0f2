package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheEditorKeepsItsUsersPlace(t *testing.T) {
	url, _ := serveFolder(t)
	b := open(t, url)
	b.see(".card[data-status=running]", "Wait")
	checkTheKeyboard(b)
	checkTheView(b)

	b.click(".card", "Salute")
	b.see("#form h2", "Salute")
	b.do(chromedp.Reload())
	b.eval(`window.faults = []`)
	b.see("#form h2", "Salute")
	b.see("#trees [aria-current=true]", "Sleeper")

	b.eval(`fetch('api/edit', {method: 'POST', headers: {'Content-Type': 'application/json'},
		body: JSON.stringify({Name: 'watch.yaml', Text: ` + quote(strings.Replace(watchman, "night", "day", 1)) + `, Over: text.value, Apply: true})})`)
	b.see("#verdict", "The game is running theirs")

	whole := fmt.Sprint(b.onMap(0, 0))
	b.enter("#find", "1")
	if b.until(`document.activeElement.id !== 'find'`); fmt.Sprint(b.onMap(0, 0)) != whole {
		b.Error("Find moved a map that showed the agent already")
	}
	b.until(`unwatched.hidden`)
	b.enter("#find", kb.Backspace)
	b.until(`!unwatched.hidden`)
}

func checkTheKeyboard(b browser) {
	b.click(".card", "Wait")
	b.press(kb.Enter)
	b.until(`document.activeElement.value === '900'`)
	b.press("rest" + kb.Enter)
	b.holds("Wait: rest #")

	b.click("#form .mistakes button", "float") // which then goes away
	b.holds("rest: float")
	b.press(kb.ArrowDown)
	b.see("#form h2", "Salute")

	b.press("c", kb.ModifierCtrl)
	b.eval(`import('./editor/store.js').then(store => store.inTurn(async () => {}))`) // the copy waits its turn, and a click does not
	b.click("#trees button", "Sleeper")
	b.see("#form h2", "Sleeper")
	b.eval(`document.activeElement.dispatchEvent(new ClipboardEvent('paste', {bubbles: true}))`)
	b.see(".card", "Salute")
}

func checkTheView(b browser) {
	corner := func() string { return fmt.Sprint(b.onMap(0, 0)) }
	whole := corner()
	b.press("nquery" + kb.Enter)
	b.see("#form h2", "Query")
	b.press("agrid" + kb.Enter)
	b.see("#preview", "points pass")
	if corner() == whole {
		b.Error("the preview did not zoom in")
	}
	b.press(kb.ArrowLeft + kb.Delete)
	b.see("#verdict", "Applied")
	if !eventually(func() bool { return corner() == whole }) {
		b.Error("the map stayed where the preview had put it")
	}
}
