package docs_test

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/commander"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/hddl"
	"github.com/noumiso/noumiso/planner/neural"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/economy"
	"github.com/noumiso/noumiso/planner/strategy/sites"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
	"github.com/noumiso/noumiso/sensors/influence"
)

// vast is a file system whose every file is a head, and then zeros up to a size. It holds none of them in memory.
func vast(head string, size int) fs.FS { return zeros{head: head, size: int64(size)} }

type zeros struct {
	fs.FileInfo
	head     string
	size, at int64
}

func (z zeros) Open(string) (fs.File, error) { return &z, nil }
func (z zeros) Stat() (fs.FileInfo, error)   { return z, nil }
func (z zeros) Size() int64                  { return z.size }
func (zeros) IsDir() bool                    { return false }
func (zeros) Mode() fs.FileMode              { return 0 }
func (zeros) Close() error                   { return nil }

func (z *zeros) Read(p []byte) (int, error) {
	if z.at == z.size {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), z.size-z.at)]
	clear(p)
	copy(p, z.head[min(z.at, int64(len(z.head))):])
	z.at += int64(len(p))
	return len(p), nil
}

const oneTree = "version: 1\ntrees: {A: AlwaysSuccess}\n"

func padded(text string, size int) string { return text + strings.Repeat("#", size-len(text)) }

func loadTree(files fs.FS) error { return errOf(noumiso.NewDefinitions().LoadTree(files, "a.yaml")) }

// including loads a tree that includes some copies of a file.
func including(copies int, text string) error {
	files, data := file("a.yaml", oneTree+"include: ["+list(copies, "f#.yaml", ", ")+"]"), []byte(text)
	for i := range copies {
		files[fmt.Sprintf("f%d.yaml", i)] = &fstest.MapFile{Data: data}
	}
	return loadTree(files)
}

func loadDomains(text string) error {
	return errOf(noumiso.NewDefinitions().LoadDomain(file("a.yaml", "version: 1\ndomains:\n"+text), "a.yaml"))
}

func compileDomain(d *htn.Definition) error { return errOf(noumiso.NewDefinitions().Domain(d)) }

// things starts a domain with a type that has enough objects for n tuples of three.
func things(n int) (*htn.Definition, htn.Primitive) {
	d := htn.Define("a").Type("thing", strings.Fields(list(int(math.Cbrt(float64(n)))+1, "t#", " "))...)
	return d, d.Primitive("Do")
}

var fileLimits = map[string]limit{
	"Bytes of a tree file":  {"limit", func(n int) error { return loadTree(file("a.yaml", padded(oneTree, n))) }, exact},
	"Values of a tree file": {"524288", func(n int) error { return loadTree(file("a.yaml", oneTree+"xml: ["+strings.Repeat("1,", n)+"]")) }, loose},
	"Files in one load":     {"1024 files", func(n int) error { return including(n-1, "version: 1") }, exact},
	"Bytes in one load":     {"16777216 bytes", func(n int) error { return including(5, padded("version: 1\n", n/5+1)) }, loose},
	"Trees, keys and palette entries in one load": {"8192", func(n int) error {
		return loadTree(file("a.yaml", oneTree+"nodes: {"+list(n-1, "N#: Action", ", ")+"}"))
	}, exact},
	"Ports of a node": {"256 ports", func(n int) error {
		return loadTree(file("a.yaml", "version: 1\ntrees: {A: {Wait: {"+list(n, "p#: 1", ", ")+"}}}"))
	}, exact},
	"Mistakes listed": {"listed", func(n int) error {
		if err := loadTree(file("a.yaml", "version: 1\ntrees: {A: ["+list(n, "Z#", ", ")+"]}")); strings.Count(err.Error(), "unknown node") < n {
			return fmt.Errorf("not all are listed: %w", err)
		}
		return nil
	}, exact},
	"Domains in one load": {"256", func(n int) error { return loadDomains(list(n, "  d#: {tasks: {Do: {seconds: 1}}}", "\n")) }, exact},
	"Tasks in one load":   {"4096", func(n int) error { return loadDomains("  d: {tasks: {" + list(n, "T#: {seconds: 1}", ", ") + "}}") }, exact},
	"Parameters of a task": {"1024 parameters", func(n int) error {
		d, _ := things(1)
		d.Primitive("Use", strings.Split(list(n, "p#: thing", ","), ",")...)
		return compileDomain(d)
	}, exact},
	"Terms in one load": {"4194304 terms", func(n int) error {
		d, task := things(n)
		d.Fixed("odd(thing)")
		task.If("all(x: thing, all(y: thing, all(z: thing, odd(z))))")
		return compileDomain(d)
	}, loose},
	"Cases of facts": {"67108864 cases", func(n int) error {
		d, _ := things(n)
		return compileDomain(d.Facts("between(thing, thing, thing)"))
	}, loose},
	"Agents who share a plan": {"64", func(n int) error {
		d, _ := things(1)
		new(htn.Planner).Begin(htn.Request{Domain: must(noumiso.NewDefinitions().Domain(d)), Agents: n})
		return nil
	}, exact},
	"Bytes of an HDDL file":  {"limit", func(n int) error { return errOf(hddl.Read(vast("(", n), "a")) }, exact},
	"Words of an HDDL file":  {"8388608", func(n int) error { return errOf(hddl.Parse("a", "("+strings.Repeat("a ", n)+")")) }, loose},
	"Levels of an HDDL file": {"128", func(n int) error { return errOf(hddl.Parse("a", strings.Repeat("(", n)+strings.Repeat(")", n))) }, exact},
}

func openMap(side int, body string, rules ...mapfile.Rule) error {
	text := fmt.Sprintf(`<map orientation="orthogonal" width="%d" height="%[1]d" tilewidth="1" tileheight="1">%s</map>`, side, body)
	return errOf(mapfile.Open(file("a.tmx", text), "a.tmx", mapfile.Options{Rules: rules}))
}

func layer(name, cells string) string {
	return `<layer name="` + name + `"><data encoding="csv">` + cells + `</data></layer>`
}

var mapLimits = map[string]limit{
	"Tiles along a side": {"8192", func(n int) error { return errOf(nav.NewGrid(n, 1, nav.Layout{})) }, exact},
	"Tiles along a side, with an open outside": {"8112", func(n int) error {
		return errOf(nav.NewGrid(n, 1, nav.Layout{OpenOutside: true}))
	}, exact},
	"Movement classes": {"class", func(n int) error { yard().SetCost(nav.Tile{}, nav.Class(n-1), 2); return nil }, exact},
	"Links": {"4096", func(n int) (err error) {
		for g := yard(); n > 0; n-- {
			_, err = g.AddLink(nav.Link{To: nav.Tile{X: 5}})
		}
		return err
	}, exact},
	"Cost of a link":         {"10000", func(n int) error { return errOf(yard().AddLink(nav.Link{To: nav.Tile{X: 5}, Cost: float64(n)})) }, exact},
	"Bytes of a map file":    {"limit", func(n int) error { return errOf(mapfile.Read(vast("<map", n), "a")) }, loose},
	"Cells over all layers":  {"134217728 cells", func(n int) error { return openMap(8192, strings.Repeat(layer("a", "1"), n>>26+1)) }, loose},
	"Elements of a map file": {"4194304", func(n int) error { return openMap(1, strings.Repeat("<a/>", n)) }, loose},
	"Different tiles in a layer": {"1048576 different", func(n int) error {
		const side = 1025
		return openMap(side, layer("a", list(n+1, "#", ",")+strings.Repeat(",0", side*side-n-1)), mapfile.Rule{Terrain: mapfile.Wall})
	}, loose},
	"Steps to apply rules and shapes": {"536870912 steps", func(n int) error {
		return openMap(8192, `<objectgroup name="Walls">`+strings.Repeat(`<object x="0" y="0" width="8192" height="8192"/>`, n>>26+1)+`</objectgroup>`)
	}, loose},
	"Levels of groups":         {"limit of 64", func(n int) error { return openMap(1, strings.Repeat("<group>", n)+strings.Repeat("</group>", n)) }, exact},
	"Bytes of a name in a map": {"limit of 1024", func(n int) error { return openMap(1, layer(strings.Repeat("a", n), "1")) }, exact},
	"Cells along an influence map": {"needs 2 or more", func(n int) error {
		return errOf(influence.New(must(nav.NewGrid(n, 1, nav.Layout{})), influence.Options{Cell: 1}))
	}, exact},
}

func loadCampaign(text string) error {
	return errOf(campaign.Load(file("a.yaml", text), "a.yaml", campaign.Names{Units: map[string]strategy.Kind{"orc": 0}}))
}

func waves(count, units int) string {
	return "version: 1\nwaves:\n" + list(count, fmt.Sprintf("  w#: {units: {orc: %d}, from: [1, 1]}\n", units), "")
}

func network(hidden ...int) error {
	return errOf(neural.New(neural.Design{Inputs: []string{"in"}, Outputs: []string{"out"}, Hidden: hidden}, 1))
}

func techTree(types, size int) *techtree.Tree {
	t := &techtree.Tree{Resources: []string{"gold"}, Start: []string{"0"}}
	for k := range types {
		t.Types = append(t.Types, techtree.Type{Name: fmt.Sprint(k), From: "0", Size: size})
	}
	return t
}

func command(deposits int) error {
	game := commander.Game{
		Describe: func(noumiso.Entity) (commander.Status, bool) { return commander.Status{}, false },
		Gather:   func(noumiso.Entity, int, float64) bool { return true },
	}
	ai := must(noumiso.New(noumiso.NewDefinitions(), noumiso.Config{Grid: yard(), Workers: 1}))
	return errOf(commander.New(ai, game, commander.Options{Tree: techTree(1, 1), Deposits: make([]commander.Deposit, deposits)}))
}

var strategyLimits = map[string]limit{
	"Actions a minute":     {"60000", func(n int) error { return errOf(strategy.NewLimiter(strategy.Pace{APM: n})) }, exact},
	"Items of a catalogue": {"96", func(n int) error { return errOf(economy.NewCatalogue(make([]economy.Item, n))) }, exact},
	"Resources": {"8", func(n int) error {
		return errOf(economy.NewCatalogue([]economy.Item{{Cost: make([]float64, n)}}))
	}, exact},
	"Types of a tech tree":       {"96", func(n int) error { return techTree(n, 1).Check() }, exact},
	"Tiles along a building":     {"32", func(n int) error { return techTree(1, n).Check() }, exact},
	"Deposits of a commander":    {"1024", command, exact},
	"Tiles in a building rule":   {"128", func(n int) error { return errOf(sites.New(yard(), sites.Rules{Reach: n})) }, exact},
	"Bytes of a campaign file":   {"limit", func(n int) error { return loadCampaign(padded(waves(1, 1), n)) }, exact},
	"Waves of a campaign":        {"1024 waves", func(n int) error { return loadCampaign(waves(n, 1)) }, exact},
	"Units of a wave":            {"10000", func(n int) error { return loadCampaign(waves(1, n)) }, exact},
	"Units of a network's layer": {"256", func(n int) error { return network(n) }, exact},
	"Hidden layers":              {"8", func(n int) error { return network(slices.Repeat([]int{1}, n)...) }, exact},
	"Bytes of a model file":      {"limit", func(n int) error { return errOf(neural.Load(vast("noumiso model", n), "a")) }, exact},
}
