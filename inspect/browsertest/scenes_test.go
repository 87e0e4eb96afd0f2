package browsertest

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// goTool runs the go command in the root module.
func goTool(t *testing.T, env []string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = "../..", append(os.Environ(), env...), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(args, err)
	}
	return out
}

func serveScene(t *testing.T, program string, args ...string) string {
	cmd := exec.Command(program, append(args, "--listen", "127.0.0.1:0")...)
	return regexp.MustCompile(`http://\S+`).FindString(firstLine(t, cmd, cmd.StderrPipe))
}

// firstLine starts a server that runs until the test ends, and returns the first line from one of its pipes.
func firstLine(t *testing.T, cmd *exec.Cmd, pipe func() (io.ReadCloser, error)) string {
	messages, err := pipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = cmd.Process.Signal(os.Interrupt); cmd.Wait() != nil {
			t.Error(cmd.Path, "did not end cleanly on an interrupt:", cmd.ProcessState)
		}
	})
	line, _ := bufio.NewReader(messages).ReadString('\n')
	return line
}

// lit waits for a canvas to show something that is brighter than a wall.
func (b browser) lit(id string) bool {
	script := `const c = document.getElementById('` + id + `'); c.getContext('2d').getImageData(0, 0, c.width, c.height).data.filter((v, i) => i % 4 < 3 && v > 150).length > 100`
	return eventually(func() bool { return b.eval(script) == "true" })
}

func TestEverySceneIsShown(t *testing.T) {
	program := filepath.Join(t.TempDir(), "example")
	goTool(t, nil, "build", "-o", program, "./example")
	for _, c := range []struct{ args, layers, tab, text string }{
		{"town --watch 19", "", "Query", "never tested"},
		{"town --watch 7 --agents 10000", "", "Costs", "steering"},
		{"parking --watch 1", "", "Agent", "Blackboard"},
		{"companion --watch 2", "zones", "Agent", "Blackboard"},
		{"crowd --watch 150", "flow", "Agent", "Route"},
		{"kitchen --watch 1", "", "Plan", "Heat"},
		{"dungeon --watch 1", "", "Agent", "Action points"},
		{"skirmish", "influence", "Costs", "jobs"},
		{"platformer --watch 1", "", "Agent", "Side view"},
		{"siege --watch 1", "everyone", "Agent", "moving to"},
	} {
		name := strings.Join(strings.Fields(strings.ReplaceAll(c.args, "--", "")), "-")
		t.Run(name, func(t *testing.T) {
			b := open(t, serveScene(t, program, strings.Fields(c.args)...))
			if b.see("#layers", "grid"); c.layers != "" {
				b.click("#layers button", c.layers)
			}
			b.click("[role=tab]", c.tab)
			b.see("[role=tabpanel]:not([hidden])", c.text)
			if c.tab == "Plan" {
				b.see("#plan .axis", " s")
			}
			if c.tab == "Query" {
				b.click("#pause", "")
				b.click("#zoom", "")
			}
			if b.shoot(name); !b.lit("map") || b.text("#notice") != "" {
				t.Error("the map is blank, or:", b.text("#notice"))
			}
			t.Log(b.eval(`new Promise(done => { let n = 0; const began = performance.now(); import('./map.js').then(m => {
				const next = () => { m.repaint(); ++n < 30 ? requestAnimationFrame(next) : done(Math.round(30000 / (performance.now() - began))); }; next(); }); })`), "repaints a second")
		})
	}
}

func TestTheWasmPageReachesTheNativeHash(t *testing.T) {
	site := t.TempDir()
	goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, "build", "-o", filepath.Join(site, "guards.wasm"), "./example/web")
	for _, file := range []string{"../../example/web/index.html", strings.TrimSpace(string(goTool(t, nil, "env", "GOROOT"))) + "/lib/wasm/wasm_exec.js"} {
		data, err := os.ReadFile(file)
		if err == nil {
			err = os.WriteFile(filepath.Join(site, filepath.Base(file)), data, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	var native struct{ Hash string }
	if err := json.Unmarshal(goTool(t, nil, "run", "./example", "--ticks", "120", "--json"), &native); err != nil || len(native.Hash) != 16 {
		t.Fatal(native, err)
	}
	server := httptest.NewServer(http.FileServer(http.Dir(site)))
	t.Cleanup(server.Close)
	b := open(t, server.URL+"/?ticks=120")
	b.see("#status", "frame 120, hash "+native.Hash)
	if b.shoot("wasm"); !b.lit("scene") {
		t.Error("the picture is blank")
	}
}
