package query

import (
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// queryPorts is one use of the Query node.
type queryPorts struct {
	result              blackboard.Slot
	goal                goal
	count, share, claim bt.Number
}

func readQuery(p *bt.Ports) (q queryPorts) {
	if p.Inside("Query") {
		p.Refuse("a Query cannot be a step of another; put them in a Sequence")
	}
	q.goal.node = hidden.Of(p).Outline()
	q.result = p.AnyKey("result", "Where to write the answer: a vec, an entity or a points key.")
	q.goal.pick = pick(p.Choice("pick", pickNames, "Which items to choose: the best, random ones, a random one of the top share, or all."))
	q.count = counts.check(p, "count", p.Number("count", "1", "For Best and Random, the most items to return."))
	q.share = shares.check(p, "share", p.Number("share", "0.25", "For Top, the fraction of the passing items from which one is drawn."))
	q.claim = notNegative.check(p, "claim", p.Number("claim", "0", "The radius round the first item to reserve from friends, until the agent claims again, leaves or is removed."))
	q.goal.exhaustive = p.Flag("exhaustive", false, "Whether to run every step in the written order. It changes only the cost.")
	writable := []blackboard.Type{blackboard.TypeVec, blackboard.TypeEntity, blackboard.TypePoints}
	switch {
	case !q.result.IsZero() && !slices.Contains(writable, q.result.Type()):
		p.Refuse(fmt.Sprintf("port \"result\": key %q has type %v, not vec, entity or points", q.result.Name(), q.result.Type()))
	case p.Given("count") && q.goal.pick > pickRandom:
		p.Refuse(`port "count" is for a pick of Best or Random`)
	case p.Given("share") && q.goal.pick != pickTop:
		p.Refuse(`port "share" is for a pick of Top`)
	}
	return q
}

func buildQuery(p *bt.Ports) task[uint32] {
	q := readQuery(p)
	own := func(asker Asker, ticket uint32) *Buffer {
		if b := asker.Buffer(); b != nil && b.ticket == ticket {
			return b
		}
		return nil
	}
	return task[uint32]{
		Gather:  func(asker Asker) { asker.Draft().open(asker) },
		Abandon: func(asker Asker) { giveUp(asker) },
		Start: func(asker Asker, ticket *uint32) bt.Status {
			b, d := asker.Buffer(), asker.Draft()
			count, share, claim := q.count.Get(asker.Blackboard()), q.share.Get(asker.Blackboard()), q.claim.Get(asker.Blackboard())
			d.fault = queries.BadNumber
			if b == nil || len(d.scopes) > 1 || !counts.hold(count) || !shares.hold(share) || !notNegative.hold(claim) {
				giveUp(asker)
				return bt.Failure
			}
			d.close(true)
			d.plan.goal = q.goal
			d.plan.count, d.plan.share, d.plan.claim = int32(count), share, claim
			if q.goal.pick == pickRandom || q.goal.pick == pickTop {
				d.plan.draw = asker.Rand().Uint64()
			}
			b.ticket++
			*ticket, b.state = b.ticket, drafted
			asker.Submit(&d.plan)
			asker.Await()
			return bt.Running
		},
		Tick: func(asker Asker, ticket *uint32) bt.Status {
			switch b := own(asker, *ticket); {
			case b == nil || b.state == failed:
				return bt.Failure
			case b.state == found:
				return bt.Succeed(b.write(asker, asker.Draft(), q.result))
			}
			asker.Await()
			return bt.Running
		},
		Abort: func(asker Asker, ticket *uint32) {
			if b := own(asker, *ticket); b != nil {
				b.state = idle
			}
		},
	}
}

// giveUp ends a query that cannot start. It leaves alone one that another branch has under way.
func giveUp(asker Asker) {
	b, d := asker.Buffer(), asker.Draft()
	d.close(false)
	if len(d.scopes) > 0 { // a slot has put it inside another
		d.fault = queries.StepFailed
	} else if b != nil && !b.Busy() && b.state != found {
		b.fail(d.fault)
	}
}

// write puts the answer in a key, and reports whether it could.
func (b *Buffer) write(v View, d *Draft, key blackboard.Slot) bool {
	b.state = written
	b.count = b.count&hiding | uint16(len(slices.DeleteFunc(b.Items(), func(it Item) bool { return it.Who != 0 && v.Relation(it.Who) == 0 })))
	switch best, ok := b.Best(); {
	case !ok:
		b.fail(queries.NothingPassed)
	case key.Type() == blackboard.TypeVec:
		blackboard.Key[geom.Vec]{Slot: key}.Set(v.Blackboard(), best.At)
	case key.Type() == blackboard.TypePoints:
		d.points = d.points[:0]
		for _, it := range b.Items() {
			d.points = append(d.points, it.At)
		}
		blackboard.Points{Slot: key}.Set(v.Blackboard(), d.points)
	case best.Who == 0:
		b.fail(queries.NotAnAgent)
	default:
		blackboard.Key[Entity]{Slot: key}.Set(v.Blackboard(), best.Who)
	}
	return b.state == written
}
