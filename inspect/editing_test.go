package inspect_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/example/town"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
)

const hider = `version: 1
keys: {spot: vec, threat: vec}
trees:
  Hider:
    - Query: spot
      pick: Random
      do: [{Grid: {radius: 3, spacing: 1}}]
    - MoveTo: spot
  Spare: [{Wait: 1}]
  Helper: {params: [from], do: [{Query: spot, do: [{Grid: {radius: 1, spacing: 1}}, {Visible: from}]}]}
  Caller: [{SubTree: Helper, from: threat}]
`

// studio is a game whose trees are in a folder that it has granted.
type studio struct {
	*testing.T
	*inspect.Inspector
	ai  *noumiso.AI
	dir string
}

func newStudio(t *testing.T, file string) studio {
	s := studio{T: t, dir: t.TempDir()}
	if err := os.WriteFile(filepath.Join(s.dir, "hider.yaml"), []byte(file), 0o644); err != nil {
		t.Fatal(err)
	}
	defs := noumiso.NewDefinitions()
	defs.Task("Explode", func(*noumiso.Actor) bt.Status { t.Error("a preview ran the game's task"); return bt.Success })
	tree, err := defs.LoadTree(os.DirFS(s.dir), "hider.yaml")
	if err != nil {
		t.Fatal(err)
	}
	grid, _ := nav.NewGrid(24, 20, nav.Layout{})
	grid.SetWall(nav.Tile{X: 12, Y: 10}, true)
	s.ai, _ = noumiso.New(defs, noumiso.Config{Grid: grid})
	world := noumiso.NewWorld(s.ai)
	world.Spawn(noumiso.Kind{Tree: tree}, noumiso.Vec{X: 10.5, Y: 10.5})
	world.Spawn(noumiso.Kind{Tree: defs.Library().Tree("Spare")}, noumiso.Vec{X: 20.5, Y: 10.5})
	s.Inspector, err = inspect.New(s.ai, inspect.Options{Folder: s.dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

type fields = map[string]any

// post runs frames until a request is answered. That is marked as having come in at a local address.
func (s studio) post(local, path string, body fields) (int, string) {
	data, _ := json.Marshal(body)
	ctx := context.WithValue(s.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(local)})
	r := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/"+path, strings.NewReader(string(data)))
	r.Header.Set("Content-Type", "application/json")
	w, done := httptest.NewRecorder(), make(chan struct{})
	go func() { s.ServeHTTP(w, r); close(done) }()
	for {
		select {
		case <-done:
			return w.Code, w.Body.String()
		case <-time.After(100 * time.Microsecond):
			s.ai.Step()
		}
	}
}

// expect posts with the secret, and wants a part of the answer.
func (s studio) expect(route string, body fields, want string) string {
	s.Helper()
	body["Name"] = "hider.yaml"
	_, got := s.post("127.0.0.1", s.URL()+"api/"+route, body)
	if !strings.Contains(got, want) {
		s.Errorf("%s: the answer lacks %q: %.600s", route, want, got)
	}
	return got
}

func TestWhatNeedsTheSecret(t *testing.T) {
	s := newStudio(t, hider)
	wrong := strings.Repeat("A", 26) + "/"
	const lan = "192.0.2.1" // only a label on the request
	for _, c := range []struct {
		local, path string
		status      int
	}{
		{"127.0.0.1", "api/state", 200}, {"127.0.0.1", wrong + "api/state", 200}, {"127.0.0.1", "api/save", 403}, {"127.0.0.1", wrong + "api/save", 403},
		{"127.0.0.1", s.URL() + "api/save", 200}, {"127.0.0.1", strings.TrimSuffix(s.URL(), "/"), 307},
		{lan, "api/state", 403}, {lan, "", 403}, {lan, wrong + "api/state", 403}, {lan, s.URL() + "api/state", 200},
	} {
		if status, body := s.post(c.local, c.path, fields{"Name": "hider.yaml", "Text": hider, "Over": hider}); status != c.status {
			t.Errorf("%s at %s: %d %.80s", c.path, c.local, status, body)
		}
	}
	if newStudio(t, hider).URL() == s.URL() {
		t.Error("two inspectors have one secret")
	}
}

func TestAnInspectorOnEveryInterfaceServesOnlyItsURL(t *testing.T) {
	_, in := inspected(t, func(s *town.Scene) (*inspect.Inspector, error) {
		return inspect.Serve(s.AI, inspect.Options{Addr: "0.0.0.0:0"})
	})
	for url, want := range map[string]int{in.URL(): 200, in.URL() + "editor/editor.js": 200, in.URL()[:len(in.URL())-27]: 403} {
		response, err := http.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		if _ = response.Body.Close(); response.StatusCode != want {
			t.Errorf("%s: %d", url, response.StatusCode)
		}
	}
}

func TestSavingKeepsAFilesMarkAndLineEnds(t *testing.T) {
	windows := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	s := newStudio(t, windows(hider))
	var edited struct{ Text string }
	change := fields{"Op": "insert", "At": []int{0, 2}, "Node": fields{"Kind": "AlwaysSuccess"}}
	_ = json.Unmarshal([]byte(s.expect("edit", fields{"Text": hider, "Over": hider, "Apply": true, "Changes": []fields{change}}, `"Mistakes":null`)), &edited)
	s.expect("save", fields{"Text": edited.Text, "Over": hider + "# older\n"}, `"Saved":false`)
	s.expect("save", fields{"Text": "{", "Over": hider}, "no tree file")
	s.expect("save", fields{"Text": edited.Text, "Over": hider}, `"Saved":true`)
	got, _ := os.ReadFile(filepath.Join(s.dir, "hider.yaml"))
	if want := windows(strings.Replace(hider, "  Spare", "    - AlwaysSuccess\n  Spare", 1)); string(got) != want {
		t.Errorf("the file holds %q", got)
	}
	if status, _ := s.post("127.0.0.1", s.URL()+"api/save", fields{"Name": "other.yaml", "Text": hider}); status != 400 {
		t.Error("a file that the game has not loaded was saved:", status)
	}
}

func TestWhatAnEditIsToldOf(t *testing.T) {
	s := newStudio(t, hider)
	s.ai.Step()
	apply := func(old, text, over, want string) {
		t.Helper()
		s.expect("edit", fields{"Text": strings.Replace(hider, old, text, 1), "Over": over, "Apply": true}, want)
		s.expect("sources", fields{}, fmt.Sprintf(`"Running":%q`, hider))
	}
	apply("Spare", "Extra", hider, `the tree \"Spare\" is gone, but agent 2 runs it`)
	apply("Wait: 1", "Wait: 2", "what another tab has replaced", `"Mistakes":null`)
	s.expect("edit", fields{"Text": strings.Replace(hider, ", threat: vec", "", 1)}, `no longer has \"threat\"`)
}

func TestAPreviewChangesNothing(t *testing.T) {
	s, unwatched := newStudio(t, hider), newStudio(t, hider)
	draft := strings.NewReplacer("spacing: 1}}]\n", "spacing: 1}}, {Script: 'threat = fresh'}, {Hidden: fresh}]\n", "spot: vec", "spot: vec, fresh: vec", "MoveTo", "Mistaken").Replace(hider)
	// The agent wanders for as long as the requests take, so the previews place it.
	moves := fields{"self": fields{"X": 10.5, "Y": 10.5}, "fresh": fields{"X": 20.5, "Y": 10.5}}
	type point struct {
		At     [2]float64
		Passed int
	}
	var p struct{ Points []point }
	_ = json.Unmarshal([]byte(s.expect("preview", fields{"Text": draft, "At": []int{0, 0}, "Moves": moves}, `"Supposed":true`)), &p)
	hidden := 0
	for _, point := range p.Points {
		if point.Passed == 2 {
			hidden++
			if point.At[0] > 12 || point.At[1] < 9 || point.At[1] > 12 {
				t.Errorf("%v is not behind the wall", point.At)
			}
		}
	}
	if hidden < 3 {
		t.Errorf("%d of %d points are hidden", hidden, len(p.Points))
	}
	for range 40 {
		s.expect("preview", fields{"Text": draft, "At": []int{0, 0}, "Moves": moves}, `"Chosen":true`)
	}
	s.expect("preview", fields{"Text": hider, "At": []int{2, 0}}, `"Name":"threat"`)
	s.expect("preview", fields{"Text": strings.Replace(hider, "do: [", "do: [Explode, ", 1), "At": []int{0, 0}}, "Explode is no step")
	const xml = `<root BTCPP_format="4"><BehaviorTree ID="X"><Query><Grid radius="1" spacing="1"/></Query></BehaviorTree></root>`
	if _, got := s.post("127.0.0.1", "api/preview", fields{"Name": "x.xml", "Text": xml, "At": []int{0, 0}}); !strings.Contains(got, `"Chosen":true`) {
		t.Error("in XML:", got)
	}
	s.expect("preview", fields{"Text": hider, "At": []int{0, 9}}, "no such node")
	for range s.ai.Frame() {
		unwatched.ai.Step()
	}
	if s.ai.Hash() != unwatched.ai.Hash() {
		t.Error("previews changed the game")
	}
}

func TestASubtreesRootHasItsName(t *testing.T) {
	s := newStudio(t, "version: 1\ntrees:\n  Main: [{SubTree: Outer}, {SubTree: Spare}, {Wait: 2}]\n  Outer: [{SubTree: Spare}]\n  Spare: [{Wait: 1}]\n")
	s.ai.Steps(2)
	s.Watcher().Watch(s.Watcher().Find(1))
	var names []string
	for _, n := range s.Watcher().Now().Nodes {
		names = append(names, n.Subtree)
	}
	if got := strings.Join(names, ","); got != ",Outer,Spare," {
		t.Errorf("the nodes are the roots of %q", got)
	}
}
