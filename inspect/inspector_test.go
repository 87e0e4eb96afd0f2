package inspect_test

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/inspect"
)

func Example() {
	scene, _, err := town.NewEmbedded(town.Options{Agents: 100})
	if err != nil {
		log.Fatal(err)
	}
	inspector, err := inspect.Serve(scene.AI, inspect.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer inspector.Close() //nolint:errcheck // the program is ending
	log.Print("open ", inspector.URL())
	scene.AI.Steps(60)
	// Output:
}

func inspected(t *testing.T, start func(*town.Scene) (*inspect.Inspector, error)) (*town.Scene, *inspect.Inspector) {
	scene, _, err := town.NewEmbedded(town.Options{Agents: 20})
	if err != nil {
		t.Fatal(err)
	}
	in, err := start(scene)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = in.Close() })
	return scene, in
}

func handler(s *town.Scene) (*inspect.Inspector, error) {
	return inspect.New(s.AI, inspect.Options{Hosts: []string{"devkit.test"}})
}

func request(ctx context.Context, route, body string) *http.Request {
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost:8080/api/"+route, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	return r
}

func TestWhatIsRefused(t *testing.T) {
	scene, in := inspected(t, handler)
	for _, c := range []struct {
		route, body, header, value string
		status                     int
	}{
		{"state", "{}", "Origin", "http://localhost:8080", 200},
		{"state", "{}", "Host", "[::1]:8080", 200},
		{"state", "{}", "Host", "DEVKIT.test", 200},
		{"state", "{}", "Host", "localhost.elsewhere.test", 403},
		{"state", "{}", "Origin", "http://elsewhere.test", 403},
		{"state", "{}", "Origin", "http://localhost:9", 403},
		{"state", "{}", "Origin", "null", 403},
		{"state", "{}", "Content-Type", "text/plain", 415},
		{"state", "{", "", "", 400},
		{"select", `{"Serial": 99}`, "", "", 400},
		{"key", `{"Name": "lead"}`, "", "", 400},
		{"query", `{"To": {}}`, "", "", 400},
		{"edit", `{"Name": "../go.mod"}`, "", "", 400},
		{"control", `{"Break": "` + strings.Repeat("a", 1<<16) + `"}`, "", "", 413},
		{"edit", `{"Text": "` + strings.Repeat("a", 17<<20) + `"}`, "", "", 413},
	} {
		r, w, done := request(t.Context(), c.route, c.body), httptest.NewRecorder(), make(chan struct{})
		if r.Header.Set(c.header, c.value); c.header == "Host" {
			r.Host = c.value
		}
		go func() { in.ServeHTTP(w, r); close(done) }()
		for waiting := true; waiting; scene.AI.Step() {
			select {
			case <-done:
				waiting = false
			default:
			}
		}
		if w.Code != c.status {
			t.Errorf("%s with %s %q: %d, %.80s", c.route, c.header, c.value, w.Code, w.Body)
		}
	}
}

// stalled is a browser that takes no answer until it is told to.
type stalled struct {
	*httptest.ResponseRecorder
	writing, resume chan struct{}
}

func (s stalled) Write(data []byte) (int, error) {
	close(s.writing)
	<-s.resume
	return len(data), nil
}

func TestASlowOrClosedBrowserHoldsNothingUp(t *testing.T) {
	scene, in := inspected(t, handler)
	slow := stalled{httptest.NewRecorder(), make(chan struct{}), make(chan struct{})}
	defer close(slow.resume)
	go in.ServeHTTP(slow, request(t.Context(), "state", "{}"))
	for waiting := true; waiting; scene.AI.Step() {
		select {
		case <-slow.writing:
			waiting = false
		default:
		}
	}
	gone, leave := context.WithCancel(t.Context())
	leave()
	for range 100 {
		w := httptest.NewRecorder()
		if in.ServeHTTP(w, request(gone, "control", `{"Pause": true}`)); w.Code != http.StatusServiceUnavailable {
			t.Fatal(w.Code)
		}
	}
	before := scene.AI.Frame()
	if scene.AI.Steps(10); scene.AI.Frame() != before+10 {
		t.Error("a request that was given up took effect")
	}
}

func TestItListensOnLoopback(t *testing.T) {
	_, in := inspected(t, func(s *town.Scene) (*inspect.Inspector, error) {
		return inspect.Serve(s.AI, inspect.Options{Addr: ":0"})
	})
	if !strings.HasPrefix(in.URL(), "http://127.0.0.1:") {
		t.Fatal(in.URL())
	}
	response, err := http.Get(in.URL())
	if err != nil {
		t.Fatal(err)
	}
	page, err := io.ReadAll(response.Body)
	if _ = response.Body.Close(); !strings.Contains(string(page), "<canvas") || !strings.Contains(response.Header.Get("Content-Security-Policy"), "default-src 'self'") {
		t.Error(response.Header, err)
	}
}

func TestOnlyThisPackageLinksHTTP(t *testing.T) {
	for packages, want := range map[string]bool{".": true, ".. ./draw ./watch": false} {
		out, err := exec.Command("go", append([]string{"list", "-deps"}, strings.Fields(packages)...)...).Output()
		if err != nil || strings.Contains(string(out), "\nnet/http\n") != want {
			t.Errorf("%s: linking net/http is not %v, or: %v", packages, want, err)
		}
	}
}
