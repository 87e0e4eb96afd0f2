package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"strings"
	"syscall"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/inspect"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/mapfile"
	"github.com/noumiso/noumiso/planner/bt/treefile"
)

type edit struct {
	Tree         string `arg:"" help:"A .yaml, .yml, .json or .xml file. If it is empty or not there yet, a new tree is begun."`
	Map          string `placeholder:"MAP" help:"The map to try the tree on. By default it is a small yard."`
	Listen       string `placeholder:"ADDR" help:"Where to serve the editor. By default it is a free port on loopback."`
	trees        `embed:""`
	cli.MapFlags `embed:"" group:"For the map"`
}

func (c *edit) Validate() error {
	if c.Tree != "" && !isTree(c.Tree) {
		return fmt.Errorf("%s: the name of a tree ends in .yaml, .yml, .json or .xml", c.Tree)
	}
	return nil
}

func (c *edit) Run(to console) error {
	interrupted, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	return c.serve(interrupted, to)
}

func (c *edit) serve(ctx context.Context, to console) error {
	s, err := c.sandbox(to)
	if err != nil {
		return err
	}
	in, err := inspect.Serve(s.ai, inspect.Options{Addr: c.Listen, Folder: s.input.Path("."), Title: path.Base(s.input.Name), Caption: s.caption})
	if err != nil {
		return err
	}
	hidden.Of(in).Files, s.attach = s, hidden.Of(in).Attach
	in.Watcher().Watch(s.agents[0])
	fmt.Fprintln(to.out, in.URL()+"#edit")
	if out, ok := to.out.(interface{ Flush() error }); ok {
		err = out.Flush()
	}
	fmt.Fprintln(to.log, "Open that address in a browser. Ctrl+C stops the editor.")
	clock := time.NewTicker(time.Second / 60)
	defer clock.Stop()
	for ; ctx.Err() == nil && err == nil; <-clock.C {
		in.Watcher().Pace(s.step)
	}
	return errors.Join(err, in.Close())
}

func (c *edit) sandbox(to console) (*sandbox, error) {
	if _, err := c.workshop(true); err != nil {
		return nil, err
	}
	in, err := cli.Open(c.Tree, c.Root)
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(in, path.Dir(in.Name)); err != nil {
		return nil, in.Place(err)
	}
	text, err := textfile.Read(in, in.Name, treefile.MaxFileSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, in.Place(err)
	}
	s := &sandbox{palettes: c.palettes, input: in, texts: map[string]string{in.Name: string(text)}, log: to.log}
	s.grid, err = c.grid(to)
	if err != nil {
		return nil, err
	}
	return s, s.start()
}

func (c *edit) grid(to console) (*nav.Grid, error) {
	if c.Map == "" {
		return mapfile.Picture(strings.TrimSpace(editYard), nav.Layout{TileSize: 1})
	}
	m, err := c.Load(c.Map, to.log)
	if err != nil {
		return nil, err
	}
	return m.Grid, nil
}

const editYard = `
##############################
#............................#
#............................#
#...####..........##....##...#
#...#.............##....##...#
#...#........................#
#..........###...............#
#............................#
#.................#..........#
#......##.........#.....###..#
#......##.........#..........#
#............................#
#............###.............#
#..###.........#......##.....#
#..............#......##.....#
#.......#....................#
#.......#....................#
#............................#
##############################
`
