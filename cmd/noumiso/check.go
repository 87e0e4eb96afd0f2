package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
)

type check struct {
	Files []string `arg:"" name:"file" help:"Trees (.yaml, .yml, .json, .xml) and Moving AI maps (.map)."`
	trees `embed:""`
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
	in, err := open(file, c.Root)
	if err != nil {
		return err
	}
	switch {
	case strings.EqualFold(path.Ext(in.name), ".map"):
		_, err := mapfile.Load(in, in.name, nav.Layout{})
		return in.place(err)
	case isTree(file):
		w, own, err := c.prepare(in, to.log)
		if err != nil {
			return err
		}
		return in.place(cmp.Or(w.loader.Check(in, in.name), own))
	}
	return fmt.Errorf("%s: the name of a tree ends in .yaml, .yml, .json or .xml, and that of a map in .map", file)
}
