package bt

import "github.com/noumiso/noumiso/internal/engine/interp"

// vet has a kind judge the branch that it heads, which is the last to have been built.
func (c *compiler) vet(p *Ports, k *kind, index int) {
	if k.Vet == nil || len(c.faults) > 0 || p.node.at.File == "" {
		return
	}
	if mistake := k.Vet(c.branch(index, len(c.nodes))); mistake != "" {
		p.refuseAt(p.node.at, mistake)
	}
}

func (c *compiler) branch(index, end int) interp.Branch {
	b := interp.Branch{Node: &c.nodes[index], Builtin: true}
	if k := c.kinds[index]; k != nil {
		b.Builtin, b.Note = k.builtin, k.Note
	}
	for i := index + 1; i < end; i = int(c.nodes[i].End) {
		b.Children = append(b.Children, c.branch(i, int(c.nodes[i].End)))
	}
	return b
}
