package docs_test

import (
	"go/build"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/noumiso/noumiso/internal/testkit/manual"
)

const module = "github.com/noumiso/noumiso"

// layers are the rows of architecture.md, from the bottom, with the internal packages that serve each.
var layers = [][]string{
	{"geom", "internal"},
	{"nav", "internal/engine/escape", "internal/engine/sideview", "internal/engine/route", "internal/engine/stream", "internal/engine/octree", "internal/engine/passage", "internal/engine/tilemath", "internal/engine/savedmap", "internal/engine/spatial", "internal/engine/avoid", "internal/engine/terrain", "internal/engine/march", "internal/engine/spots", "internal/engine/hunt", "internal/engine/squad", "internal/engine/tiles"},
	{"sensors"},
	{"planner", "internal/engine/htn", "internal/engine/trace", "internal/engine/interp", "internal/engine/boards", "internal/engine/editing"},
	{"queries", "internal/engine/query"},
	{"components", "internal/engine/state"},
	{"internal/engine/probe"},
	{"systems"},
	{".", "commander"},
	{"inspect"},
	{"donburiai"},
	{"example", "bench", "cmd", "donburiai/example", "inspect/browsertest",
		"internal/testkit/grids", "internal/testkit/platforms", "internal/testkit/hosttest", "internal/testkit/hostbench", "internal/testkit/crowdtrial", "internal/testkit/savetest"},
}

func layerOf(dir string) int {
	for ; ; dir = path.Dir(dir) {
		if i := slices.IndexFunc(layers, func(dirs []string) bool { return slices.Contains(dirs, dir) }); i >= 0 {
			return i
		}
	}
}

// packages returns those of all the modules, by folder.
func packages(t *testing.T) map[string]*build.Package {
	all := map[string]*build.Package{}
	must(0, filepath.WalkDir("..", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		} else if dir != ".." && strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if p, _ := build.ImportDir(dir, 0); len(p.GoFiles) > 0 {
			all[filepath.ToSlash(must(filepath.Rel("..", dir)))] = p
		}
		return nil
	}))
	if all["systems"] == nil || all["donburiai"] == nil {
		t.Fatal("the packages were not found")
	}
	return all
}

func TestImportsPointDown(t *testing.T) {
	for dir, p := range packages(t) {
		adapter := strings.HasPrefix(dir, "donburiai")
		for _, imported := range p.Imports {
			below, ours := strings.CutPrefix(imported, module)
			below = path.Clean("./" + below)
			hosts := strings.Contains(imported, "/donburi") || strings.Contains(imported, "/gmath") || strings.Contains(imported, "kelindar/")
			if ours && layerOf(below) > layerOf(dir) || hosts && !adapter || ours && adapter && strings.Contains(below, "internal") {
				t.Errorf("%s must not import %s", dir, imported)
			}
		}
	}
}

func TestEveryPackageIsDocumented(t *testing.T) {
	for dir, p := range packages(t) {
		if p.Doc == "" {
			t.Errorf("%s has no doc comment", dir)
		}
		public := !strings.Contains(dir, "internal") && layerOf(dir) < len(layers)-1
		if public && !slices.ContainsFunc(p.XTestGoFiles, func(name string) bool {
			_, example, _ := strings.Cut(manual.Read(t, filepath.Join(p.Dir, name)), "\nfunc Example")
			return strings.Contains(example, "// Output:")
		}) {
			t.Errorf("%s has no runnable example", dir)
		}
	}
}

func TestEachSystemImportsOnlyTheTableAndItsEngines(t *testing.T) {
	const folder = "systems/internal/"
	engines := map[string][]string{
		"upkeep":      {},
		"senses":      {"sensors", "internal/engine/route", "internal/engine/hunt", "nav"},
		"combat":      {"internal/engine/escape", "nav", "sensors"},
		"trees":       {},
		"querying":    {"queries", "internal/engine/query", "sensors", "internal/engine/route", "nav"},
		"platforming": {"internal/engine/sideview", "internal/engine/route", "internal/engine/query", "nav"},
		"jobs":        {},
		"plans":       {"internal/engine/htn/execution", "internal/engine/htn/program", "internal/engine/htn/search"},
		"objects":     {"nav"},
		"squads":      {"internal/engine/squad", "internal/engine/march", "internal/engine/spots", "internal/engine/terrain", "internal/engine/tilemath", "internal/engine/route", "nav", "nav/group", "sensors"},
		"routes":      {"internal/engine/route", "internal/engine/stream", "internal/engine/spatial", "nav", "nav/flow", "sensors"},
		"links":       {"internal/engine/route", "internal/engine/spatial", "nav"},
		"steering":    {"internal/engine/avoid", "nav", "nav/group", "sensors"},
		"flight":      {"internal/engine/octree", "internal/engine/route", "internal/engine/avoid", "internal/engine/query", "nav", "sensors"},
		"turns":       {"internal/engine/tiles", "internal/engine/query", "nav", "sensors"},
		"saving":      {folder + "patch", "internal/engine/saved/v1", "internal/engine/savedmap", "internal/engine/htn/program", "nav"},
	}
	// All may use the table, what its columns are made of, what nodes are defined with, and plumbing.
	common := []string{
		folder + "table", "geom", "components", "planner/bt", "planner/blackboard",
		"internal/engine/boards", "internal/engine/interp", "internal/engine/saved", "internal/engine/state",
	}
	for dir, p := range packages(t) {
		system, ok := strings.CutPrefix(dir, folder)
		if !ok || system == "table" || system == "patch" {
			continue
		}
		own, listed := engines[system]
		if !listed {
			t.Errorf("%s is no known system", dir)
		}
		delete(engines, system)
		for _, imported := range p.Imports {
			below, ours := strings.CutPrefix(imported, module+"/")
			if ours && path.Dir(below) != "internal" && !slices.Contains(common, below) && !slices.Contains(own, below) {
				t.Errorf("%s must not import %s", dir, below)
			}
		}
	}
	if len(engines) > 0 {
		t.Errorf("these systems were not found: %v", engines)
	}
}
