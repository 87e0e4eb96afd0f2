// Package inspecting plays the part of the inspector's page in tests that need no browser.
package inspecting

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"runtime"
	"testing"
)

// Page sends requests to an inspector, and calls the game's Update until each has been answered.
type Page struct {
	testing.TB
	Inspector http.Handler
	Update    func()
}

// Body is a request's fields.
type Body = map[string]any

// Send returns the status and the body of the answer to any text.
func (p Page) Send(route string, body []byte) (status int, answer []byte) {
	r := httptest.NewRequestWithContext(p.Context(), http.MethodPost, "http://localhost/api/"+route, bytes.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	w, done := httptest.NewRecorder(), make(chan struct{})
	go func() {
		p.Inspector.ServeHTTP(w, r)
		close(done)
	}()
	for {
		runtime.Gosched()
		select {
		case <-done:
			return w.Code, w.Body.Bytes()
		default:
			p.Update()
		}
	}
}

// Try is Send for a well-formed request.
func (p Page) Try(route string, body Body) (status int, answer []byte) {
	p.Helper()
	text, err := json.Marshal(body)
	if err != nil {
		p.Fatal(err)
	}
	return p.Send(route, text)
}

// Post fails the test if it is refused. It decodes the answer into each of the pointers.
func (p Page) Post(route string, body Body, into ...any) {
	p.Helper()
	status, answer := p.Try(route, body)
	if status != http.StatusOK {
		p.Fatalf("%s %v: %d, %s", route, body, status, answer)
	}
	for _, pointer := range into {
		if err := json.Unmarshal(answer, pointer); err != nil {
			p.Fatalf("%s: %v in %.200s", route, err, answer)
		}
	}
}
