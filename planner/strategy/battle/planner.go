package battle

import (
	"cmp"
	"math"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Task is work for one detachment. Its Aim, Subject and Tactic identify it from one plan to the next.
type Task struct {
	Aim     Aim
	Subject strategy.ID
	Tactic  Tactic
	// The detachment goes by Via to From, waits there until Start, and then does its work At.
	Via, From, At geom.Vec
	Start         float64
	// Gate is the one that it attacks, or waits for.
	Gate strategy.ID
	// Role is who is wanted, and Need how much of their strength. Spares is who else may join if nobody needs them.
	Role, Spares Role
	Need         float64
	Priority     float64
}

func (t *Task) is(u *Task) bool {
	return t.Aim == u.Aim && t.Subject == u.Subject && t.Tactic == u.Tactic
}

func (t *Task) code(c *wire.Coder) {
	wire.Int(c, &t.Aim)
	wire.Int(c, &t.Subject)
	wire.Int(c, &t.Tactic)
	c.Vec(&t.Via)
	c.Vec(&t.From)
	c.Vec(&t.At)
	c.Float(&t.Start)
	wire.Int(c, &t.Gate)
	t.Role.code(c)
	t.Spares.code(c)
	c.Float(&t.Need)
	c.Float(&t.Priority)
}

const (
	all = math.MaxFloat64 // as a need
	one = math.SmallestNonzeroFloat64
	// margin is the strength sent against each unit of the enemy's.
	margin = 1.25
	// winding is how much longer than a straight line a march is taken to be.
	winding = 1.25
)

func foot() Role     { return Role{Any: Melee, None: Fast} }
func fighters() Role { return Role{Any: Melee | Missile} }

// Planner is the high-level planner. The zero value is ready to use.
type Planner struct {
	// Reserve is the share of the infantry that waits for a breach. Zero means a half, and a negative one none.
	Reserve float64
	// Amend, unless it is nil, returns an objective's tasks in place of those that it is given. It may change and append to them.
	Amend func(f *Field, o Objective, tasks []Task) []Task

	tasks, last []Task
	draft       []Task
}

// Tasks returns the last plan, most important first. It is good until the next.
func (p *Planner) Tasks() []Task { return p.tasks }

// Plan breaks objectives into tasks. A task that was in the last plan keeps its time and its line of approach.
// The cost grows with friends × objectives.
func (p *Planner) Plan(f *Field, objectives []Objective) (units int) {
	units = f.tidy()
	p.last, p.tasks = p.tasks, p.last[:0]
	for _, o := range objectives {
		p.draft = p.draft[:0]
		switch o.Aim {
		case Capture, Destroy:
			p.attack(f, &o)
		case Breach:
			p.breach(f, &o)
		case Hold:
			p.hold(f, &o)
		case Bar:
			behind := f.Toward(o.At, o.At.Add(o.At.Sub(o.Beyond).Unit().Scale(f.Near/8)))
			p.add(&o, Task{Tactic: Guard, From: behind, At: behind, Start: f.Now, Role: Role{Any: Missile}, Need: max(margin*o.Opposition, one)})
		case Escape:
			p.add(&o, Task{Tactic: Retreat, From: o.At, At: o.At, Start: f.Now, Role: Role{Any: ^Traits(0)}, Need: all})
		}
		if p.Amend != nil {
			p.draft = p.Amend(f, o, p.draft)
		}
		p.tasks = append(p.tasks, p.draft...)
	}
	slices.SortStableFunc(p.tasks, func(a, b Task) int { return cmp.Compare(b.Priority, a.Priority) })
	return units + len(objectives)*(50+2*linkCost*len(f.Friends))
}

func (p *Planner) earlier(o *Objective, tactic Tactic) *Task {
	for i := range p.last {
		if p.last[i].is(&Task{Aim: o.Aim, Subject: o.Subject, Tactic: tactic}) {
			return &p.last[i]
		}
	}
	return nil
}

func (p *Planner) add(o *Objective, t Task) {
	t.Aim, t.Subject, t.Priority, t.Gate = o.Aim, o.Subject, o.Priority, o.Gate
	if old := p.earlier(o, t.Tactic); old != nil {
		t.Start = old.Start
	}
	if t.Tactic != Flank {
		t.Via = t.From
	}
	p.draft = append(p.draft, t)
}

// column is the friends of some role that can walk to a point.
type column struct {
	force
	centre geom.Vec
	speed  float64 // of the slowest that moves
}

func (f *Field) column(r Role, to geom.Vec) (c column) {
	for i := range f.Friends {
		if u := &f.Friends[i]; r.fits(u.Traits) && f.Connected(u.At, to) {
			c.add(u)
			if u.Speed > 0 && (c.speed == 0 || u.Speed < c.speed) {
				c.speed = u.Speed
			}
		}
	}
	c.centre = c.centreOr(to)
	return c
}

func (c column) seconds(distance float64) float64 {
	if c.speed == 0 {
		return 0
	}
	return float64(winding * distance / c.speed)
}

func (p *Planner) attack(f *Field, o *Objective) {
	reserve := p.earlier(o, Reserve)
	if i, ok := find(f.Gates, o.Gate); ok && !f.Gates[i].Open {
		g := &f.Gates[i]
		p.reserve(f, o, f.Toward(g.Outside, g.Outside.Add(g.Outside.Sub(g.Inside).Unit().Scale(1.75*f.Near))), o.At)
		return
	}
	main, start := f.column(fighters(), o.At), f.Now
	back := main.centre.Sub(o.At)
	from := f.Toward(o.At, o.At.Add(back.Unit().Scale(min(back.Len(), 1.75*f.Near))))
	if old := p.earlier(o, Assault); old != nil {
		from = old.From
	}
	if reserve != nil { // a breach is stormed at once
		p.reserve(f, o, reserve.From, o.At)
	} else if o.Opposition > 0 {
		start += main.seconds(main.centre.Dist(from))
	}
	horse := f.column(Role{Any: Fast}, o.At)
	// A flank fights nobody on its way, so it would stand in a held breach until it was too late to get round.
	if o.Opposition > 0 && horse.count > 0 && horse.count < main.count && !f.breachHeld(horse.centre, o.At) {
		t := p.flank(f, o, from)
		// The front moves off so as to meet the enemy just as the flank is ready.
		closing := main.seconds(max(from.Dist(o.Enemy)-float64(f.Near/2), 0))
		t.Start = max(start+closing, f.Now+horse.seconds(horse.centre.Dist(t.Via)+t.Via.Dist(t.From)))
		p.add(o, t)
		if reserve == nil {
			start = t.Start - closing
		}
	}
	p.add(o, Task{Tactic: Assault, From: from, At: o.At, Start: start, Role: Role{Any: Melee | Missile, None: Fast}, Spares: fighters(), Need: max(margin*o.Opposition, one)})
}

// breachHeld reports whether enemies stand at an open gate that those who go in to a point have yet to get clear of.
func (f *Field) breachHeld(from, to geom.Vec) bool {
	return slices.ContainsFunc(f.Gates, func(g Gate) bool {
		inside := func(p geom.Vec) bool { return p.Dist(g.Inside) < p.Dist(g.Outside) }
		ahead := inside(to) && (!inside(from) || within(from, g.Inside, f.Near/2))
		return g.Open && ahead && forceNear(f.Enemies, g.Inside, f.Near/2).count > 0
	})
}

// flank lays out a way round the side with more room and fewer enemies, to a point behind the enemy's shoulder.
func (p *Planner) flank(f *Field, o *Objective, front geom.Vec) Task {
	t := Task{Tactic: Flank, At: f.Toward(o.At, o.Enemy), Role: Role{Any: Fast}, Need: all}
	if old := p.earlier(o, Flank); old != nil {
		t.Via, t.From = old.Via, old.From
		if o.Aim == Destroy { // whose enemy is not tied to a place
			moved := t.At.Sub(old.At)
			t.Via, t.From = f.Toward(t.At, t.Via.Add(moved)), f.Toward(t.At, t.From.Add(moved))
		}
		return t
	}
	ahead, least := t.At.Sub(front).Unit().Scale(f.Near), math.Inf(1)
	for _, side := range [...]geom.Vec{{X: ahead.Y, Y: -ahead.X}, {X: -ahead.Y, Y: ahead.X}} {
		wide, behind := t.At.Add(side.Scale(1.75)).Sub(ahead.Scale(0.75)), t.At.Add(side.Scale(1.25)).Add(ahead)
		via, from := f.Toward(t.At, wide), f.Toward(t.At, behind)
		danger := forceNear(f.Enemies, via, f.Near).strength + forceNear(f.Enemies, from, f.Near).strength
		if cost := danger/o.Opposition + (via.Dist(wide)+from.Dist(behind))/f.Near; cost < least {
			t.Via, t.From, least = via, from, cost
		}
	}
	return t
}

func (p *Planner) reserve(f *Field, o *Objective, from, at geom.Vec) {
	if share := cmp.Or(p.Reserve, 0.5); share > 0 {
		need := share * f.column(foot(), from).strength
		p.add(o, Task{Tactic: Reserve, From: from, At: at, Start: f.Now, Role: foot(), Spares: Role{Any: Melee}, Need: need})
	}
}

func (p *Planner) breach(f *Field, o *Objective) {
	out := func(share float64) geom.Vec {
		return f.Toward(o.At, o.At.Add(o.At.Sub(o.Beyond).Unit().Scale(share*f.Near)))
	}
	batter := Task{Tactic: Batter, From: out(1.25), At: o.At, Role: Role{Any: Siege}, Need: all}
	for _, makeshift := range [...]Role{foot(), {Any: Melee}, fighters()} {
		if f.column(batter.Role, o.At).count == 0 {
			batter.Role, batter.Need = makeshift, f.column(makeshift, o.At).strength/3
		}
	}
	// The engines stay out of range until those who cover them can be there.
	post, shooters := out(0.6), f.column(Role{Any: Missile}, o.At)
	batter.Start = f.Now + shooters.seconds(shooters.centre.Dist(post))
	p.add(o, batter)
	p.add(o, Task{Tactic: Guard, From: batter.From, At: post, Start: batter.Start, Role: Role{Any: Missile}, Spares: Role{Any: Missile}, Need: max(margin*o.Opposition, one)})
}

func (p *Planner) hold(f *Field, o *Objective) {
	p.add(o, Task{Tactic: Guard, From: o.At, At: o.At, Start: f.Now, Role: fighters(), Spares: fighters(), Need: max(margin*o.Opposition, one)})
	i, ok := find(f.Gates, o.Gate)
	if !ok || f.Gates[i].Open && p.earlier(o, Reserve) == nil {
		return
	}
	g := &f.Gates[i]
	back, at := o.At.Sub(g.Inside), g.Inside
	if o.Opposition > forceNear(f.Enemies, g.Inside, f.Near).strength { // the enemy is past the gate
		at = o.At
	}
	p.reserve(f, o, f.Toward(o.At, g.Inside.Add(back.Unit().Scale(min(back.Len(), 1.25*f.Near)))), at)
}

// Code saves or restores the tasks.
func (p *Planner) Code(c *wire.Coder) { codeList(c, &p.tasks, (*Task).code) }
