package v1

import (
	"cmp"
	_ "embed" // for builtins
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
)

// builtins has a line for each built-in node of version 1, with its ports in order and their defaults. Later releases
// may add to those, which must not change a fingerprint.
//
//go:embed builtins.txt
var builtins string

// builtinPorts returns the ports that a node was compiled with in version 1.
func builtinPorts(n *saved.Node, source *saved.Source) (ports []saved.Port) {
	_, line, _ := strings.Cut("\n"+strings.ReplaceAll(builtins, "\n", " \n"), "\n"+n.Kind+" ")
	line, _, _ = strings.Cut(line, "\n")
	for _, field := range strings.Fields(line) {
		name, text, _ := strings.Cut(field, "=")
		if now := textOf(source.Ports, name); text == "" || textOf(n.Ports, name) != "" {
			text = now
		}
		ports = append(ports, saved.Port{Name: name, Text: text})
	}
	return ports
}

func textOf(ports []saved.Port, name string) string {
	if i := slices.IndexFunc(ports, func(p saved.Port) bool { return p.Name == name }); i >= 0 {
		return ports[i].Text
	}
	return ""
}

// builtinMemory returns the fields of a built-in task's one word, or nil if it had none.
func builtinMemory(kind string) []saved.Field {
	switch kind {
	case "MoveTo", "MoveAlong", "MoveToNearest", "Surround", "SquadGo", "SquadSurround", "SquadFerry", "HoldClaim", "Query":
		return []saved.Field{{Type: "uint32", Size: 4}}
	case "MoveToClaim":
		return []saved.Field{{Name: ".ticket", Type: "uint32", Size: 4}, {Name: ".ordered", Type: "bool", Offset: 4, Size: 1}}
	case "Aim", "Press":
		return []saved.Field{{Type: "int64", Size: 8}}
	case "Steer":
		return []saved.Field{{Type: "float64", Size: 8}}
	}
	return nil
}

// program is a tree as version 1 compiled it.
type program struct {
	saved.Tree
	nodes       []node
	fingerprint uint64
	words       int
	// holes has the node of each slot, and of each lane of a host.
	holes []int
}

type node struct {
	// op is the kind of a node of the tree interpreter, or else the role of a node that was defined on top of it.
	op        string
	ports     []saved.Port
	children  []int
	mem, size int
	events    []string // of a machine
}

// A machine's words were the time of entry at each of 8 depths, the raised events, the innermost state, and a byte for
// the steps at each depth. The count of each event followed.
const machineRaised, machineSteps, machineWords = 8, 10, 11

func compile(c saved.Compiled) *program {
	p := &program{Tree: saved.Tree{Name: c.Name, Digest: c.Digest, Nodes: slices.Clone(c.Nodes)}, nodes: make([]node, len(c.Nodes))}
	hash := xxhash.New()
	for i := range p.Nodes {
		outline, source, n := &p.Nodes[i], c.Sources[i], &p.nodes[i]
		n.op, n.ports = cmp.Or(source.Role, outline.Kind), source.Ports
		if source.Builtin {
			n.ports, outline.Memory = builtinPorts(outline, &source), builtinMemory(outline.Kind)
			source.Words = min(len(outline.Memory), 1)
		}
		n.size = n.ownWords(&source)
		if outline.Parent >= 0 {
			p.nodes[outline.Parent].children = append(p.nodes[outline.Parent].children, i)
		}
		for _, port := range n.ports {
			fmt.Fprintf(hash, "%q%q", port.Name, port.Text)
		}
		if source.EndsCall {
			fmt.Fprintf(hash, "%q;", "")
		} else if source.Spelling != "" {
			fmt.Fprintf(hash, "%q;", fmt.Sprint(source.Spelling, source.Children, n.size))
		}
		if n.op == "Slot" || n.op == saved.Host {
			p.holes = append(p.holes, slices.Repeat([]int{i}, max(source.Lanes, 1))...)
		}
	}
	p.fingerprint = hash.Sum64()
	p.layOut()
	return p
}

// ownWords returns the size that went into the fingerprint.
func (n *node) ownWords(source *saved.Source) int {
	switch n.op {
	case saved.FullTask:
		return 1 + source.Words
	case saved.Condition:
		switch abort := textOf(n.ports, "abort"); {
		case strings.EqualFold(abort, "None"):
			return 0
		case strings.EqualFold(textOf(n.ports, "notify"), "value"):
			return 2
		}
		return 1
	case saved.PlainTask, saved.Host, saved.Service, "Wait", "Sleep", "WaitForEvent", "Repeat", "Retry", "RunOnce", "Delay",
		"Cooldown", "TimeLimit", "Timeout", "SimpleParallel":
		return 1
	case "SequenceWithMemory", "WhileDoElse":
		return 2
	case "Parallel", "ParallelAll", "RandomSelector", "RandomSequence", "UtilitySelector":
		return 1 + (source.Children+63)/64
	}
	return 0
}

// lasts reports whether a node's words outlived its activation.
func (n *node) lasts() bool {
	return n.op == saved.Condition || n.op == "SequenceWithMemory" || n.op == "RunOnce" || n.op == "Cooldown"
}

// layOut places a bit for each node, then the words that last, and then a stack of the others.
func (p *program) layOut() {
	p.finishSizes(0, nil)
	next := (len(p.nodes) + 63) / 64
	for i := range p.nodes {
		if n := &p.nodes[i]; n.lasts() {
			n.mem, next = next, next+n.size
		}
	}
	p.words = p.stack(0, next)
}

// finishSizes sets those that depend on the nodes below, and reports whether anything from a node down can be skipped.
func (p *program) finishSizes(i int, machine *node) (skips bool) {
	n := &p.nodes[i]
	if event := keyName(textOf(n.ports, "on")); n.op == "StateMachine" {
		machine, n.size = n, machineWords
	} else if n.op == "Transition" && event != "" && !slices.Contains(machine.events, event) {
		machine.events, machine.size = append(machine.events, event), machine.size+1
	}
	for _, c := range n.children {
		skips = p.finishSizes(c, machine) || skips
	}
	switch n.op {
	case "Sequence", "Selector":
		if skips {
			n.size = 1
		}
	case "_skipIf", "_while":
		return true
	case "RunOnce":
		thenSkip, _ := strconv.ParseBool(strings.ToLower(textOf(n.ports, "then_skip")))
		return skips || thenSkip
	case "Precondition":
		return skips || strings.EqualFold(textOf(n.ports, "else"), "SKIPPED")
	}
	return skips
}

func keyName(port string) string { return strings.TrimPrefix(port, "@") }

func (p *program) stack(i, base int) (top int) {
	n := &p.nodes[i]
	if !n.lasts() {
		n.mem, base = base, base+n.size
	}
	top = base
	switch n.op {
	case "StateMachine", "State", "Transition": // its steps, and above them the states inside it
		for _, steps := range [...]bool{true, false} {
			base = top
			for _, c := range n.children {
				if op := p.nodes[c].op; steps == (op != "State" && op != "Transition") {
					top = max(top, p.stack(c, base))
				}
			}
		}
	case "Parallel", "ParallelAll", "SimpleParallel", "WhileDoElse", "ReactiveSequence", "ReactiveSelector":
		if !p.light(i) {
			for _, c := range n.children {
				top = p.stack(c, top)
			}
			break
		}
		fallthrough
	default:
		for _, c := range n.children {
			top = max(top, p.stack(c, base))
		}
	}
	return top
}

// light reports whether the branches of a reactive composite shared their words.
func (p *program) light(i int) bool {
	switch n := &p.nodes[i]; n.op {
	case saved.Condition:
		return len(n.children) == 0
	case saved.PlainTask, "Script", "SetBlackboard", "UnsetBlackboard", "AlwaysSuccess", "AlwaysFailure", "Sequence", "Selector",
		"ReactiveSequence", "ReactiveSelector", "Inverter", "ForceSuccess", "ForceFailure":
		return !slices.ContainsFunc(n.children, func(c int) bool { return !p.light(c) })
	}
	return false
}
