package hddl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/internal/engine/htn/program"
	"github.com/noumiso/noumiso/internal/textfile"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/htn/internal/compile"
	"github.com/noumiso/noumiso/planner/htn/internal/spec"
)

// Limits on one file, besides those of package htn.
const (
	// MaxFileSize is in bytes.
	MaxFileSize = 64 << 20
	// maxWords counts lists too.
	maxWords = 1 << 23
	// maxDepth is how deep lists may nest.
	maxDepth = 128
)

// The limits of a search. Time is the caller's to limit.
const (
	searchDepth = 1 << 18
	searchSize  = 1 << 20
)

// File is a domain or a problem whose parentheses are in order.
type File struct{ form *form }

// Read reads a file. Its mistakes, like those of [Compile], are [bt.Errors].
func Read(fsys fs.FS, name string) (*File, error) {
	text, err := textfile.Read(fsys, name, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Parse(name, string(text))
}

// Parse is like Read, for text at hand. The name is for errors.
func Parse(name, text string) (*File, error) {
	if len(text) > MaxFileSize {
		return nil, fault(bt.Position{File: name, Line: 1 + strings.Count(text[:MaxFileSize], "\n"), Column: 1}, "the text is longer than the limit of %d bytes", MaxFileSize)
	}
	f, err := parse(name, text)
	if err != nil {
		return nil, err
	}
	if kind := kindOf(f); kind != "domain" && kind != "problem" {
		return nil, fault(f.items[1].At, `expected "(domain name)" or "(problem name)"`)
	}
	return &File{f}, nil
}

// IsProblem reports whether the file is a problem, rather than a domain.
func (f *File) IsProblem() bool { return kindOf(f.form) == "problem" }

// Compile returns a domain whose main task is the problem. Without a problem it only checks the domain: then the
// main task has no method.
func Compile(domain, problem *File) (*htn.Domain, error) {
	files := []*form{domain.form}
	switch {
	case domain.IsProblem():
		return nil, fault(domain.form.items[1].At, "this is a problem, but a domain comes first")
	case problem != nil && !problem.IsProblem():
		return nil, fault(problem.form.items[1].At, "this is a domain, but a problem comes second")
	case problem != nil:
		files = append(files, problem.form)
	}
	d := read(files...)
	d.Work, d.Depth, d.Size = math.MaxInt, searchDepth, searchSize
	var faults bt.Errors
	library := program.NewLibrary(bt.NewLibrary[struct{}](new(blackboard.Schema)), false)
	if !errors.As(compile.Load(library, []*spec.Domain{d}, nil, false), &faults) {
		return (*htn.Domain)(library.Domains()[0]), nil
	}
	slices.SortStableFunc(faults, func(a, b *bt.Error) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, a.At.Column-b.At.Column)
	})
	return nil, faults
}

// Solve plans until the context ends. The error says why there is no plan, and wraps the context's cause.
func Solve(ctx context.Context, d *htn.Domain) (*htn.Plan, error) {
	const slice = 200_000 // units between looks at the context
	planner := new(htn.Planner)
	planner.Begin(htn.Request{Domain: d})
	planner.Work(slice)
	for planner.Outcome() == htn.Searching {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("%w: %s", context.Cause(ctx), planner.Why())
		}
		planner.Work(slice)
	}
	if planner.Outcome() != htn.Found {
		return nil, errors.New(planner.Why())
	}
	return planner.Plan(), nil
}

// Format writes a problem's plan and its decomposition in the format of the 2020 competition.
func Format(plan *htn.Plan) string {
	steps, methods := make([]string, plan.Len()), []string{}
	queue, next := []*htn.Node{plan.Decomposition()}, plan.Len()
	for i := 0; i < len(queue); i++ {
		n, line := queue[i], []string{"root"}
		if i > 0 {
			line = slices.Concat([]string{fmt.Sprint(plan.Len() + i - 1), n.Task}, n.Args, []string{"->", n.Method})
		}
		for _, sub := range n.Subtasks {
			id := sub.Step
			if id < 0 {
				id = next
				next++
				queue = append(queue, sub)
			} else {
				steps[id] = strings.Join(append([]string{fmt.Sprint(id), sub.Task}, sub.Args...), " ")
			}
			line = append(line, fmt.Sprint(id))
		}
		methods = append(methods, strings.Join(line, " "))
	}
	return strings.Join(slices.Concat([]string{"==>"}, steps, methods, []string{"<==", ""}), "\n")
}
