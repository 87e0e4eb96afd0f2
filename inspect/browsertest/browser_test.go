package browsertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var shots = flag.String("shots", "", "a folder for screenshots")

// browser is a page in Chromium. Any error in it, or any request that it is refused, fails the test.
type browser struct {
	*testing.T
	ctx context.Context
}

func open(t *testing.T, url string) browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // root cannot have one
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(1440, 900), chromedp.Navigate(url))
	b.eval(`window.faults = []; for (const kind of ['error', 'unhandledrejection', 'securitypolicyviolation']) addEventListener(kind, e => faults.push(e.message ?? String(e.reason ?? e.blockedURI)))`)
	t.Cleanup(func() {
		outside := `performance.getEntriesByType('resource').map(r => r.name).filter(name => !name.startsWith(location.origin))`
		if faults := b.eval(`[...faults, ...` + outside + `].join()`); faults != "" {
			t.Error("in the page:", faults)
		}
	})
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func (b browser) eval(script string) string {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`(async () => String(await eval(`+quote(script)+`)))()`, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatal(script, ": ", err)
	}
	return text
}

func (b browser) text(selector string) string {
	b.Helper()
	return b.eval(`[...document.querySelectorAll(` + quote(selector) + `)].map(e => e.textContent).join('\n')`)
}

// eventually reports whether something comes true, since each part of the page is fetched at its own pace.
func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// see waits until the elements that a selector picks hold some text.
func (b browser) see(selector, want string) {
	b.Helper()
	if !eventually(func() bool { return strings.Contains(b.text(selector), want) }) {
		b.shoot("failure")
		b.Fatalf("%s holds %q, not %q; the notice is %q", selector, b.text(selector), want, b.text("#notice"))
	}
}

func (b browser) point(script string) (x, y float64) {
	b.Helper()
	if _, err := fmt.Sscanf(b.eval(script), "%g,%g", &x, &y); err != nil {
		b.Fatal(script, ": ", err)
	}
	return x, y
}

// click uses the mouse, on the first element that a selector picks with some text in it.
func (b browser) click(selector, text string) {
	b.Helper()
	b.see(selector, text)
	b.do(chromedp.MouseClickXY(b.point(fmt.Sprintf(`const e = [...document.querySelectorAll(%s)].find(e => e.textContent.includes(%s));
		e.scrollIntoView({block: 'nearest', inline: 'nearest'}); const r = e.getBoundingClientRect(); [r.x + r.width / 2, r.y + r.height / 2]`, quote(selector), quote(text)))))
}

// onMap returns where a point of the game is on the page.
func (b browser) onMap(x, y float64) (float64, float64) {
	b.Helper()
	return b.point(fmt.Sprintf(`import('./map.js').then(m => { const [x, y] = m.toScreen([%v, %v]), r = map.getBoundingClientRect(); return [x + r.x, y + r.y]; })`, x, y))
}

// enter types over what a field holds.
func (b browser) enter(selector, text string) {
	b.Helper()
	b.eval(`const e = document.querySelector(` + quote(selector) + `); e.focus(); e.select()`)
	b.do(chromedp.KeyEvent(text + kb.Enter))
}

func (b browser) shoot(name string) {
	b.Helper()
	if *shots == "" {
		return
	}
	time.Sleep(400 * time.Millisecond)
	png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*shots, name+".png"), png, 0o644)
	}
	if err != nil {
		b.Fatal(err)
	}
}
