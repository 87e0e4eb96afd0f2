package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/noumiso/noumiso/cmd/cli"
	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/planner/htn/hddl"
)

type plan struct {
	Domain  string        `arg:"" help:"An HDDL domain."`
	Problem string        `arg:"" help:"An HDDL problem."`
	Timeout time.Duration `default:"30s" help:"How long to search, such as 90s or 5m."`
}

func (p *plan) Validate() error {
	if p.Timeout <= 0 {
		return errors.New("--timeout must be more than 0")
	}
	return nil
}

func (p *plan) Run(to console) error {
	ctx, cancel := context.WithTimeoutCause(context.Background(), p.Timeout, fmt.Errorf("the time limit of %v (--timeout) is up", p.Timeout))
	defer cancel()
	domain, errDomain := readHDDL(p.Domain)
	problem, errProblem := readHDDL(p.Problem)
	if err := errors.Join(errDomain, errProblem); err != nil {
		return err
	}
	compiled, err := hddl.Compile(domain, problem)
	if err != nil {
		return err
	}
	found, err := hddl.Solve(ctx, compiled)
	if err != nil {
		return fmt.Errorf("%s: %w", p.Problem, err)
	}
	fmt.Fprint(to.out, hddl.Format(found))
	return nil
}

func isHDDL(file string) bool {
	return slices.Contains([]string{".hddl", ".pddl"}, strings.ToLower(filepath.Ext(file)))
}

func readHDDL(file string) (*hddl.File, error) {
	in, err := cli.Open(file, "")
	if err != nil {
		return nil, err
	}
	text, err := textfile.Read(in, in.Name, hddl.MaxFileSize)
	if err != nil {
		return nil, in.Place(err)
	}
	return hddl.Parse(file, string(text))
}

// checkHDDL checks a domain alone, and a problem against the nearest domain among the files: before it, or else after.
func (c *check) checkHDDL(file string, to console) error {
	f, err := readHDDL(file)
	if err != nil {
		return err
	}
	if !f.IsProblem() {
		_, err := hddl.Compile(f, nil)
		return err
	}
	at := slices.Index(c.Files, file)
	others := slices.Clone(c.Files)
	slices.Reverse(others[:at])
	for _, other := range slices.DeleteFunc(others, func(name string) bool { return !isHDDL(name) }) {
		if domain, err := readHDDL(other); err == nil && !domain.IsProblem() {
			if _, err := hddl.Compile(domain, nil); err != nil {
				return fmt.Errorf("%s: not checked, since its domain %s has mistakes", file, other)
			}
			_, err := hddl.Compile(domain, f)
			return err
		}
	}
	fmt.Fprintf(to.log, "%s: note: only the parentheses were checked; name the problem's domain too\n", file)
	return nil
}
