package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

type convert struct {
	In         string `arg:"" help:"A .yaml, .yml, .json or .xml file."`
	Out        string `arg:"" help:"The file to write, or to replace."`
	XMLVersion int    `name:"xml-version" placeholder:"3|4" help:"Rewrite the tree in the words of this version of BehaviorTree.CPP."`
	palettes   `embed:""`
}

var treeExtensions = []string{".yaml", ".yml", ".json", ".xml", ".btproj"}

func isTree(file string) bool {
	return slices.Contains(treeExtensions, strings.ToLower(filepath.Ext(file)))
}

func (c *convert) Validate() error {
	if !slices.Contains([]int{0, 3, 4}, c.XMLVersion) {
		return errors.New("--xml-version is 3 or 4")
	}
	if c.Out != "" && !isTree(c.Out) {
		return fmt.Errorf("%s: the output's name must end in .yaml, .yml, .json or .xml", c.Out)
	}
	return nil
}

func (c *convert) Run(to console) error {
	w, err := c.workshop(true)
	if err != nil {
		return err
	}
	in, err := cli.Open(c.In, "")
	if err != nil {
		return err
	}
	text, err := treefile.Convert(in, in.Name, c.Out, treefile.Conversion{
		Kinds: w.Library().Kinds(), Keys: w.Library().Schema(), XMLVersion: c.XMLVersion,
		OnWarning: func(at bt.Position, message string) {
			fmt.Fprintf(to.log, "%s: warning: %s\n", in.Path(at.String()), message)
		},
	})
	if err != nil {
		return in.Place(err)
	}
	return cli.WriteFile(c.Out, text)
}
