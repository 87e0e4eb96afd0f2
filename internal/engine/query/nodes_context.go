package query

import (
	"math"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
	"github.com/noumiso/noumiso/sensors"
)

func (n *Nodes) defineContexts() {
	builtin := func(name, doc string, ports func(*bt.Ports) context) {
		n.decorator(name, ports, bt.Doc(doc), bt.ParallelSafe())
	}
	builtin("Steps", "Groups the steps of a query, so that either all or none of them are added. Use it as the root of a tree that fills a slot in a query.", nil)
	builtin("From", "Uses a place as the context of its steps.", func(p *bt.Ports) context {
		return place(p, "place", true, "The agent itself, a point, or a key that holds a point, an entity or a list of points.")
	})
	builtin("FromTeam", "Uses the other agents of some relation as the context of its steps, whether or not they have been sensed.", n.team)
	builtin("FromSensed", "Uses the last known positions of remembered agents as the context of its steps.", sensedPorts)
	builtin("FromPrevious", "Uses the result of the agent's last query as the context of its steps.", previousAnswer)
}

// decorator defines a node that gives its children a context, or without ports leaves them the one that it has.
func (n *Nodes) decorator(name string, ports func(*bt.Ports) context, options ...bt.Option) bt.Node {
	n.contexts = append(n.contexts, name)
	return n.define(name, func(p *bt.Ports) task[struct{}] {
		var members context
		if ports != nil {
			requireQuery(p)
			members = ports(p)
		}
		return task[struct{}]{
			Gather: func(asker Asker) {
				d := asker.Draft()
				if s := d.open(asker); members != nil {
					s.context, s.fault = members(asker, d)
				}
			},
			Abandon: func(asker Asker) { asker.Draft().close(false) },
			Start: func(asker Asker, _ *struct{}) bt.Status {
				d := asker.Draft()
				if _, fault := d.context(); fault != 0 && members != nil {
					d.fault = fault
					return bt.Succeed(d.close(false))
				}
				return bt.Succeed(d.close(len(d.scopes) > 1)) // alone, it is in no query
			},
		}
	}, append(slices.Clip(options), interp.Vetted[*bt.Ports](groups{}, nil))...)
}

func (n *Nodes) team(p *bt.Ports) context {
	n.seek(p)
	relations := [...]sensors.Relation{sensors.Friendly, sensors.Hostile, sensors.Neutral, sensors.Anyone}
	regarded := relations[p.Choice("relation", []string{"Friendly", "Hostile", "Neutral", "Any"}, "How the agent regards them.")]
	within, bounded := p.OptionalNumber("within", "How far from the agent they may be.")
	notNegative.check(p, "within", within)
	return source(func(v View, d *Draft) Fault {
		centre, radius := v.Grid().Bounds().Min, math.Inf(1)
		if bounded {
			centre, radius = d.plan.anchors[0].At, within.Get(v.Blackboard())
		}
		if !(radius >= 0) {
			return queries.BadNumber
		}
		d.near = v.AppendNear(d.near[:0], centre, radius, regarded)
		for _, e := range d.near {
			d.addAgent(v, e)
		}
		return 0
	}).context()
}

func sensedPorts(p *bt.Ports) context {
	regarded := regards[p.Choice("relation", relationNames, "How the agent regards them. Any includes stimuli that have no source.")]
	inView := p.Flag("in_view", false, "Whether they must be in view now.")
	return source(func(v View, d *Draft) Fault {
		d.addSensed(v, regarded, inView)
		return 0
	}).context()
}

func previousAnswer(*bt.Ports) context {
	return source(func(v View, d *Draft) Fault {
		d.addAnswer(v, v.(interface{ Buffer() *Buffer }).Buffer())
		return 0
	}).context()
}
