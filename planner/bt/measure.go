package bt

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// plan lists the trees that the new definitions touch, the new trees, and the new subtrees that none of them uses.
func (ld *loader) plan(fresh []*Definition) (jobs []*job) {
	reached := map[string]bool{}
	add := func(d *Definition, detached bool) {
		j := &job{Definition: d, detached: detached, uses: map[string]bool{d.Name: true}}
		ld.measure(j, d.Root, []string{d.Name}, 1)
		maps.Copy(reached, j.uses)
		jobs = append(jobs, j)
	}
	for _, t := range ld.library.trees {
		if slices.ContainsFunc(fresh, func(d *Definition) bool { return ld.library.uses[t.Name()][d.Name] }) {
			add(ld.definitions[t.Name()], false)
		}
	}
	for _, d := range fresh {
		if !d.SubtreeOnly && ld.library.Tree(d.Name) == nil {
			add(d, false)
		}
	}
	for _, d := range fresh {
		if !reached[d.Name] {
			add(d, true)
		}
	}
	return jobs
}

// measure walks a description with its subtrees expanded, so that a cycle or a bomb is refused before anything
// is built. open lists the definitions that the walk is inside.
func (ld *loader) measure(j *job, d Node, open []string, depth int) {
	cost := nodeCost
	for _, s := range d.ports {
		cost += len(s.name) + len(s.text)
	}
	j.broken = j.broken || !ld.charge(j, cost)
	if j.broken {
		return
	}
	j.nodes++
	if j.nodes > maxNodes || depth > MaxDepth {
		ld.refuseDefinition(j.Definition, "has over %d nodes or %d levels, counting its subtrees", maxNodes, MaxDepth)
		j.broken = true
		return
	}
	if _, callee := ld.resolve(d); callee != nil {
		if i := slices.Index(open, callee.Name); i >= 0 {
			cycle := strings.Join(open[i:], " > ") + " > " + callee.Name
			ld.refuse(Error{At: d.at, Tree: j.Name, Message: fmt.Sprintf("tree %q uses itself: %s", callee.Name, cycle)})
			j.broken = true
			return
		}
		j.uses[callee.Name] = true
		ld.measure(j, callee.Root, append(open, callee.Name), depth+1)
	}
	for _, child := range d.children {
		ld.measure(j, child, open, depth+1)
	}
}

// charge counts bytes against MaxText, and reports whether the work may go on.
func (ld *loader) charge(j *job, bytes int) bool {
	ld.text += bytes
	if ld.text > MaxText {
		ld.refuseDefinition(j.Definition, "brings what is loaded to over %d bytes, counting each use of a subtree", MaxText)
		ld.stopped = true
	}
	return !ld.stopped
}
