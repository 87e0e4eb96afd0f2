package crowd

import "github.com/noumiso/noumiso/nav"

// Avoidance alone never starts a pair moving together, so it leaves doorways jammed and idlers in the way.
// Manners are the rules that agents add at close quarters. Each is a share of some velocity, and fades to
// nothing at elbowRoom. The values are fitted together to the scenes of the tests.
const (
	elbowRoom = 0.375 // tiles between rims

	nudge      = 0.25 // of the stronger want: the one that wants less makes way
	brush      = 0.5  // of a nudge that is given in passing
	rightOfWay = 0.25 // of the winner's want, when two are face to face
	yield      = 0.07 // of what a keen pair wants in common: they ease off, which keeps a jam loose
	yieldMore  = 0.18 // the same, if they want opposite ways
	drag       = 0.22 // of the velocity that an indifferent pair has in common, so that it dies away

	shuffle = 0.8 // added to yield for a pair that has stalled by a gap one tile wide
	stalled = 0.3 // of top speed squared: the sum of a pair's squared speeds below which it begins to stall

	patience = 0.7  // of its want that an agent gives up in a queue
	creep    = 0.09 // of its want: an agent in a queue stands still rather than go slower
)

// manners is what an agent has learnt from its closest neighbours.
type manners struct {
	queue   float32 // from 0 to 1: how squarely it is behind someone slower who is going its way
	facing  int     // 1 if it and another each want to go through the other
	traffic int     // 1 if another that wants to move is in its way
}

// meet notes a close neighbour, and returns the velocity that the pair will take to have in common.
func (m *manners) meet(g *nav.Layer, me, o *body, away Vec, gap float32, common Vec) Vec {
	mine, theirs := me.want.dot(me.want), o.want.dot(o.want)
	most, near := atLeast(mine, theirs), 1-float32(atLeast(gap, 0)*(1/elbowRoom))
	if most < 1e-6 {
		return common.scale(1 - float32(drag*near*float32(count(o.speed > 0))))
	}
	agree := me.want.dot(o.want) / most
	forth, back := -away.dot(me.want), away.dot(o.want)
	facing := count(forth > 0) & count(back > 0) & count(agree < 0)
	m.facing |= facing
	inverse := 1 / (mine + 1e-6)
	lag := 1 - float32(atLeast(o.velocity.dot(me.want), 0)*inverse)
	m.queue = atLeast(near*lag*atLeast(agree, 0)*atLeast(forth, 0)*sqrt(inverse), m.queue)
	if o.speed == 0 {
		return common
	}

	m.traffic |= count(forth > 0) & count(theirs > 1e-6)
	if facing&count(agree < -0.5) != 0 {
		// A compass direction decides, so that all who are going one way agree.
		winner := me.want
		if me.want.sub(o.want).dot(Vec{0.8, 0.6}) < 0 {
			winner = o.want
		}
		common = common.add(winner.sub(common).scale(rightOfWay * near * (-1 - float32(2*agree))))
	}

	top := atLeast(me.speed, o.speed)
	keen := min(mine, theirs) / (top * top)
	keen = float32(keen * keen)
	ease := [...]float32{yield, yieldMore}[count(agree < 0)]
	moving := (me.velocity.dot(me.velocity) + o.velocity.dot(o.velocity)) / (top * top * stalled)
	if moving < 1 && nearPassage(g, me.at) {
		// Those who wait at a gap would lock into an arch. Shuffling keeps it from setting.
		ease += float32(shuffle * (1 - moving))
	}
	common = common.add(common.sub(me.want.add(o.want).scale(0.5)).scale(ease * keen * near))
	common = common.scale(1 - float32(drag*near*(1-keen)))

	odds := (theirs - mine) / most
	push := atLeast([...]float32{back, forth}[count(odds < 0)]+float32(brush*sqrt(most)), 0)
	return common.add(away.scale(flip(nudge*near*odds*odds*push, odds)))
}

// temper returns what an agent asks for, given its place in a queue.
func (m *manners) temper(want Vec) Vec { return want.scale(1 - float32(patience*m.queue)) }

// waits reports whether an agent would rather stand than move at velocity.
func (m *manners) waits(velocity, want Vec) bool {
	return m.queue > 0 && m.facing == 0 && velocity.dot(velocity) < creep*creep*m.queue*want.dot(want)
}
