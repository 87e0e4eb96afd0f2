package avoid

// Avoidance alone never starts a pair moving together, so it leaves doorways jammed and idlers in the way.
// Manners are the rules that agents add at close quarters. Each is a share of some velocity, and fades to
// nothing at elbowRoom. The values are fitted together to the scenes of the tests.
const (
	elbowRoom = 0.375 // tiles between rims

	nudge      = 0.25 // of the stronger want: the one that wants less makes way
	brush      = 0.5  // of a nudge that is given in passing
	rightOfWay = 0.25 // of the way to the winner's shove, when two are face to face
	shove      = 0.5  // of the winner's want. With more, one stream sweeps another before it.
	yield      = 0.07 // of what a keen pair wants in common: they ease off, which keeps a jam loose
	yieldMore  = 0.18 // the same, if they want opposite ways
	drag       = 0.22 // of the velocity that an indifferent pair has in common, so that it dies away

	patience = 0.7  // of its want that an agent gives up in a queue
	creep    = 0.09 // of its want: an agent in a queue stands still rather than go slower
)

// meet notes a close neighbour, and returns the velocity that the pair will take to have in common.
func meet(b *batch, o *body, lane int, away Vec, gap float32, common Vec) Vec {
	want, near := b.want.get(lane), 1-float32(max(gap, 0)*(1/elbowRoom))
	mine, theirs := want.dot(want), o.want.dot(o.want)
	most := max(mine, theirs)
	perMost := 1 / (most + 1e-6)
	agree := float32(want.dot(o.want) * perMost)
	forth, back := -away.dot(want), away.dot(o.want)
	faces := forth > 0 && back > 0 && agree < 0
	if faces {
		b.notes[lane] |= facing
	}
	inverse := 1 / (mine + 1e-6)
	lag := 1 - float32(max(o.velocity.dot(want), 0)*inverse)
	b.queue[lane] = max(b.queue[lane], near*lag*max(agree, 0)*max(forth, 0)*sqrt(inverse))
	if o.speed == 0 {
		return common
	}
	if forth > 0 && theirs > 1e-6 {
		b.notes[lane] |= traffic
		if gap < touching && (faces || isStalled(b.velocity.get(lane), want)) {
			b.notes[lane] |= contending
		}
	}

	outranked := o.priority() - b.priority[lane]
	if faces && agree < -0.5 {
		winner := want
		if loses(outranked, b.favour, want, o.want) {
			winner = o.want
		}
		common = common.add(winner.scale(shove).sub(common).scale(rightOfWay * near * (-1 - float32(2*agree))))
	}

	top := max(b.speed[lane], o.speed)
	keen := min(mine, theirs) / (top * top)
	keen = float32(keen * keen)
	ease := float32(yield)
	if agree < 0 {
		ease = yieldMore
	}
	common = common.add(common.sub(want.add(o.want).scale(0.5)).scale(ease * keen * near))
	common = common.scale(1 - float32(drag*near*(1-keen)))

	odds, push := float32((theirs-mine)*perMost), back
	if odds < 0 {
		push = forth
	}
	if odds*outranked < 0 { // nobody nudges its better
		return common
	}
	push = max(push+float32(brush*sqrt(most)), 0)
	return common.add(away.scale(flip(nudge*near*odds*odds*push, odds)))
}

// loses reports whether an agent gives way to one that wants the opposite. Between equals a compass direction
// decides, so that all who are going one way agree. It is reversed every so often, so that no way is favoured.
func loses(outranked, favour float32, want, theirs Vec) bool {
	return outranked > 0 || outranked == 0 && want.sub(theirs).dot(Vec{0.8, 0.6})*favour < 0
}
