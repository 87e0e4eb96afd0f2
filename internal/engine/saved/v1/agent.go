package v1

import "github.com/noumiso/noumiso/internal/engine/saved"

// The bits of an agent's parts.
const (
	hasIntent = 1 + iota
	hasBlackboard
	hasSensors
	hasTreeCursor
	hasRoute
	hasQueryBuffer
	hasSmartObject
	hasPlan
	hasSquad
)

// The bits of its flags that matter here.
const (
	walking, aiming, hostFaces = 1, 2, 3
	holdsMove, holdsAim        = 6, 7
	blends, driven, stationed  = 13, 14, 16
	mannered, levelShift       = 20, 24
)

func (d *decoder) agents() {
	const blockSize = 256 // within which an agent could repeat the settings of the one before
	last := new(saved.Agent)
	for i := 0; i < len(d.State.Agents) && d.err == nil; i++ {
		if i%blockSize == 0 {
			last = new(saved.Agent)
		}
		d.agent(&d.State.Agents[i], last)
		last = &d.State.Agents[i]
	}
}

func (d *decoder) agent(a, last *saved.Agent) {
	parts, flags := int(a.Parts), d.int()
	thinks, senses, walks := has(parts, hasTreeCursor), has(parts, hasSensors), has(parts, hasRoute)
	d.motion(a, flags)
	d.settings(a, last, senses)
	if has(parts, hasIntent) || thinks || walks {
		in := &saved.Intent{HoldsMove: has(flags, holdsMove), HoldsAim: has(flags, holdsAim), Blends: has(flags, blends)}
		d.floats(&in.Move.X, &in.Move.Y, &in.Aim.X, &in.Aim.Y, &in.Velocity.X, &in.Velocity.Y)
		a.Intent, in.Buttons = in, d.uint()
	}
	if has(parts, hasBlackboard) || thinks || senses {
		a.Board = d.board()
		d.int() // the team whose shared keys it has
	}
	if senses {
		d.skipInts(2) // when it is next visited, and what that costs
		a.Senses.NextLook, a.Senses.NextReport = d.time(), d.time()
		a.Senses.Memory = d.memory()
	}
	var c *cursor
	if thinks {
		d.skipInts(2) // when its tree and its services are due
		a.Intent.HeldButtons = d.uint()
		d.int() // when a tick was put off
		c = d.cursor(0)
	}
	d.cursors = append(d.cursors, c)
	if thinks || has(parts, hasSmartObject) {
		d.claims(a)
	}
	if walks {
		wrote := d.vec()
		a.Intent.Steered = (has(flags, walking) || has(flags, driven)) && wrote == a.Intent.Move
		a.Route = d.route()
	}
	d.int() // its leader, whose squad lists it
	if has(parts, hasSquad) {
		a.Squad = d.squad()
	}
	if has(parts, hasPlan) {
		a.Plan = d.execution()
	}
	if has(parts, hasQueryBuffer) {
		a.Query = d.query()
	}
}

func (d *decoder) motion(a *saved.Agent, flags int) {
	a.HostFaces, a.Aiming, a.Level = has(flags, hostFaces), has(flags, aiming), flags>>levelShift&7
	if has(flags, stationed) {
		d.stationed[a.ID] = true
	}
	d.floats(&a.Position.X, &a.Position.Y, &a.Velocity.X, &a.Velocity.Y, &a.Facing.X, &a.Facing.Y, &a.Shift.X, &a.Shift.Y)
	a.Rand = d.word()
	if has(flags, mannered) { // what the crowd remembered
		asleep := d.int() != 0
		if d.bool() {
			d.take(4 * 4)
		}
		if asleep {
			d.take(2 * 4)
		}
	}
	d.take(2 + 4) // of its level of detail
	a.Grace = d.single()
}

func (d *decoder) settings(a, last *saved.Agent, senses bool) {
	same, b := int(d.byte()), &a.Body
	if has(same, 0) {
		*b = last.Body
	} else {
		d.floats(&b.Radius, &b.Speed, &b.Acceleration, &b.Height, &b.Stealth)
		b.Tags, b.Layers, b.RightOfWay = list(&d.reader, d.word), uint16(d.int()), int8(d.int())
		b.Class, b.Team, b.Detail, b.Priority, b.GameMoves = d.byte(), d.byte(), d.byte(), int8(d.int()), d.bool()
	}
	if !senses {
		return
	}
	s := new(saved.Senses)
	a.Senses = s
	if has(same, 1) {
		if d.need(last.Senses != nil) {
			*s = *last.Senses
		}
		return
	}
	v := &s.Sight
	d.floats(&v.Range, &v.Cone, &v.Interval, &v.LoseRange, &v.PeripheralCone, &v.PeripheralRange, &v.CloseRange, &v.Notice, &v.Fade)
	v.Of = uint8(d.int())
	d.floats(&s.Touch.Range)
	s.Touch.Of = uint8(d.int())
	d.floats(&s.Hearing.Range, &s.Hearing.Threshold, &s.Hearing.Muffling)
	s.Hearing.Of = uint8(d.int())
	d.floats(&s.Reports.Range, &s.Reports.Delay, &s.Reports.Interval)
	s.Receives, s.Retention.Records = uint32(d.int()), d.int()
	d.floats(&s.Retention.Span, &s.Retention.Reaction)
	s.Seen, s.SeenAt, s.Awareness, s.GlimpsedAt, s.HeardAt = d.int(), d.int(), d.int(), d.int(), d.int()
}

func (d *decoder) memory() (m saved.Memory) {
	d.int() // its room
	m.Focus = d.entity()
	d.int() // how many are in view
	d.floats(&m.Looked, &m.Felt, new(float64))
	d.single() // the span of its records
	m.Records = list(&d.reader, d.record)
	m.Waiting = list(&d.reader, func() saved.Record {
		r := d.record()
		r.Due = d.time()
		return r
	})
	m.Glimpses = list(&d.reader, func() saved.Glimpse {
		return saved.Glimpse{Who: d.entity(), At: d.vec(), Level: d.float(), InView: d.bool()}
	})
	return m
}

func (d *decoder) record() saved.Record {
	r := saved.Record{Who: d.entity()}
	d.floats(&r.Position.X, &r.Position.Y, &r.Velocity.X, &r.Velocity.Y, &r.Time, &r.Strength)
	r.Sense, r.InView = uint32(d.int()), d.bool()
	d.single() // its span
	r.Importance = d.single()
	return r
}

func (d *decoder) claims(a *saved.Agent) {
	a.Claim.Ticket = uint32(d.int())
	if d.int() != 0 {
		d.int() // the object that it wanted
		a.Claim.Object, a.Claim.Place = d.entity(), d.int()
		d.float() // that one's radius
	}
	if has(int(a.Parts), hasSmartObject) {
		a.Object = &saved.Object{Type: d.objects[d.word()], Disabled: d.bool(), ReadyAt: d.float()}
		d.skipInts(d.count()) // its users, whose claims name it
	}
}

func (d *decoder) query() *saved.Query {
	const idle, found, written, failed = 0, 4, 5, 6
	d.int() // its ticket
	state, fault := d.int(), d.int()
	q := &saved.Query{Answered: state == found || state == written, Busy: state > idle && state < found, Items: list(&d.reader, d.item)}
	if state == failed {
		q.Fault = uint8(fault)
	}
	if d.bool() {
		d.skipQueryPlan()
	}
	return q
}

func (d *decoder) item() saved.Item {
	return saved.Item{At: d.vec(), Height: d.float(), Who: d.entity()}
}
