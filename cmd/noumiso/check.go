package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/strategy/campaign"
	"github.com/noumiso/noumiso/planner/strategy/techtree"
)

type check struct {
	Files        []string `arg:"" name:"file" help:"Trees, domains, campaigns and tech trees (.yaml, .yml, .json, .xml), HDDL (.hddl) and maps (.tmx, .tmj, .json, .ldtk, .map, .txt)."`
	trees        `embed:""`
	cli.MapFlags `embed:"" group:"For maps"`
}

func (c *check) Run(to console) error {
	if _, err := c.workshop(true); err != nil {
		return err
	}
	var faults []error
	for _, file := range c.Files {
		if err := c.one(file, to); err != nil {
			faults = append(faults, err)
		} else {
			fmt.Fprintf(to.out, "%s: ok\n", file)
		}
	}
	return errors.Join(faults...)
}

func (c *check) one(file string, to console) error {
	in, err := cli.Open(file, c.Root)
	if err != nil {
		return err
	}
	switch {
	case isHDDL(file):
		return c.checkHDDL(file, to)
	case isMap(in):
		return c.levels(file, to)
	case isTree(file) && isData(in, campaignMark):
		return c.campaign(in)
	case isTree(file) && isData(in, techMark):
		_, err := techtree.Load(in, in.Name)
		return in.Place(err)
	case isTree(file):
		w, own, err := c.prepare(in, to.log)
		if err != nil {
			return err
		}
		return in.Place(cmp.Or(w.loader.Check(in, in.Name), own))
	}
	return fmt.Errorf("%s: the name of a tree ends in .yaml, .yml, .json or .xml, that of HDDL in .hddl, and that of a map in .tmx, .tmj, .json, .ldtk, .map or .txt", file)
}

// mapMarks matches the root of Tiled's XML, or a key that Tiled or LDtk writes. It must match a damaged file too.
var mapMarks = regexp.MustCompile(`^(?s:\s|<\?.*?\?>|<!.*?>)*<map[\s>]|^\s*\{(?s:.*?)"(compressionlevel|tilewidth|layers|jsonVersion|__header__|layerInstances)"\s*:`)

func isMap(in cli.Input) bool {
	extension := strings.ToLower(path.Ext(in.Name))
	if extension != ".json" && extension != ".xml" {
		return slices.Contains([]string{".tmx", ".tmj", ".ldtk", ".map", ".txt"}, extension)
	}
	const most = 160 << 20
	text, _ := textfile.Read(in, in.Name, most) // the loader of trees reports a failure
	start := text[:min(len(text), 1<<16)]
	return mapMarks.Match(start) && !treeMark.Match(start)
}

var treeMark = regexp.MustCompile(`"(trees|domains)"\s*:\s*\{`)

// campaignMark matches the section "waves" at the top level of YAML, or anywhere in JSON.
var campaignMark = regexp.MustCompile(`(?im)^waves\s*:|"waves"\s*:\s*\{`)

// techMark is likewise for the sections that only a tech tree has. A campaign's waves have "units" too.
var techMark = regexp.MustCompile(`(?im)^["']?(units|buildings|resources)["']?\s*:|"(units|buildings)"\s*:\s*\{`)

var yamlTreeMark = regexp.MustCompile(`(?im)^(trees|domains|keys|nodes)\s*:`)

// isData reports whether a file has a format's mark, and no trees.
func isData(in cli.Input, mark *regexp.Regexp) bool {
	const most = 4 << 20
	text, _ := textfile.Read(in, in.Name, most) // the loader of trees reports a failure
	return mark.Match(text) && !treeMark.Match(text) && !yamlTreeMark.Match(text)
}

func (c *check) campaign(in cli.Input) error {
	w, err := c.workshop(false)
	if err != nil {
		return err
	}
	keys := w.Library().Schema()
	if len(keys.Slots()) == 0 {
		keys = nil
	}
	return in.Place(campaign.Check(in, in.Name, keys))
}

// levels checks each level of a map.
func (c *check) levels(file string, to console) error {
	f, err := cli.ReadMap(file, c.Root)
	if err != nil {
		return err
	}
	flags, levels := c.MapFlags, f.Levels()
	if c.Level != "" {
		levels = []string{c.Level}
	}
	var faults []error
	var notes strings.Builder
	for _, flags.Level = range levels {
		switch m, err := f.Map(flags, to.log); {
		case errors.Is(err, mapfile.ErrOrientation):
			fmt.Fprintln(to.log, err)
		case err != nil:
			faults = append(faults, err)
		default:
			printSources(&notes, f.Label(flags.Level)+": note: ", m)
		}
	}
	if len(faults) == 0 {
		fmt.Fprint(to.log, notes.String())
	}
	return errors.Join(faults...)
}
