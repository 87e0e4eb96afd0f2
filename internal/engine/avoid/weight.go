package avoid

// muchLarger is the ratio of radii from which a body that stands does not make way.
const muchLarger = 2

// Outweighs reports whether an agent has the right of way over another, or else as much and is much larger.
func (m *Motion) Outweighs(radius float32, priority int8) bool {
	if m.Priority != priority {
		return m.Priority > priority
	}
	return m.Radius >= muchLarger*radius
}

// weigh amends the soft constraints of pairs in which one stands firm. Few batches have anyone idle, so it is no kernel.
func (s *steering) weigh() {
	b := &s.batch
	for lane := range b.used {
		if b.notes[lane]&(idle|passive) != idle {
			continue
		}
		if me := &b.bodies[b.slot[lane]]; me.traits&idle != 0 {
			s.stand(me, lane)
		} else {
			s.goRound(me, lane)
		}
	}
}

// isFirm reports whether one body stays in the way of another.
func (s *steering) isFirm(b, against *body) bool {
	return b.traits&idle != 0 && s.view.StandsFirm(int(b.id), int(against.id))
}

// goRound gives a walker all the avoiding of those who stand firm against it.
func (s *steering) goRound(me *body, lane int) {
	b := &s.batch
	for i := 0; i < neighbours && b.pairs[i].key[lane] != nobody; i++ {
		if p := &b.pairs[i]; s.isFirm(&b.bodies[p.slot[lane]], me) {
			b.avoidAlone(p, lane)
		}
	}
}

// avoidAlone gives a pair the soft constraint that a post would. The hard one stays, since a third may move the other.
func (b *batch) avoidAlone(p *pair, lane int) {
	o, hard := &b.bodies[p.slot[lane]], p.hard.get(lane)
	post := body{at: o.at, radius: o.radius}
	if foresee(b, p, &post, lane) {
		approach(b, p, &post, lane)
	}
	p.hard.set(lane, hard)
}

// stand lets an idle agent stay where it is, as far as those go whom it stands firm against. While any of them stirs, it
// is braced: it makes way only for those who want to come through, so that nobody can shove it by shoving a third.
func (s *steering) stand(me *body, lane int) {
	b := &s.batch
	if b.notes[lane]&stirring == 0 && gapOf(b.pairs[0].key[lane]) > 0 {
		return // nothing would move it
	}
	var firm [neighbours]bool
	n, braced, asked, alone := 0, false, false, true
	for ; n < neighbours && b.pairs[n].key[lane] != nobody; n++ {
		o := &b.bodies[b.pairs[n].slot[lane]]
		firm[n] = s.isFirm(me, o)
		braced = braced || firm[n] && o.traits&stirring != 0
		asked = asked || !firm[n] && wantsThrough(o, me)
		alone = alone && o.traits&idle == 0
	}
	for i := range n {
		p := &b.pairs[i]
		o := &b.bodies[p.slot[lane]]
		switch {
		case mustPart(me, o) && (!firm[i] || s.view.StandsFirm(int(o.id), int(me.id))):
		case firm[i] || braced && (o.traits&idle != 0 || !wantsThrough(o, me)) || !asked && hasBackTo(o, me):
			p.soft.offset[lane] = min(p.soft.offset[lane], 0)
		case s.isFirm(o, me):
			b.avoidAlone(p, lane)
		case !braced && gapOf(p.key[lane]) < elbowRoom && wantsThrough(o, me):
			s.clearWay(me, o)
			s.stepAside(me, o, alone)
		}
	}
}

func wantsThrough(b, other *body) bool { return b.want.dot(other.at.sub(b.at)) > 0 }

// hasBackTo reports whether an agent wants to go away from another, so that only a push can bring it closer.
func hasBackTo(b, other *body) bool {
	away := b.at.sub(other.at)
	along := b.want.dot(away)
	return along > 0 && along*along > 0.25*b.want.dot(b.want)*away.dot(away)
}

// mustPart reports whether two have been put in each other, or are still parting after that. Neither can wait for the
// other then.
func mustPart(a, b *body) bool {
	away := a.at.sub(b.at)
	overlap := a.radius + b.radius - away.length()
	return overlap > sunk*min(a.radius, b.radius) || overlap > 0 && away.dot(a.velocity) > 0 && away.dot(b.velocity) < 0
}
