package commander

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/strategy"
	"github.com/noumiso/noumiso/planner/strategy/scouting"
	"github.com/noumiso/noumiso/systems"
)

// side is what the commander itself keeps of its side.
type side struct {
	units    []Unit // by ID
	deposits []deposit
	accounts []account
	reckoned bool
	// saving means that it keeps its money for a depot, and buys not even a house.
	saving bool
	// refusals counts, for each kind, the orders in a row that have come to nothing.
	refusals []int
	shunned  []site

	// siting is what the finder is at work for, and sitingFor the deposit that it is to serve, or -1.
	siting     strategy.Kind
	sitingFor  int
	sitingNear geom.Vec
	charted    bool
	crowded    int // how often a base has had no room

	// setbacks counts the scouts in a row that have been killed or driven off.
	scouts, setbacks int
	// scoutDue is when the next may set out, and circled when one came to a base.
	scoutDue, circled float64
	// raided means that the enemy's troops have come to the side's ground.
	raided bool
	// knowsBuilding means that an enemy's building is known now, and foundBase that one ever was.
	knowsBuilding, foundBase bool
}

// section is a part of the saved state. It is kept through any patch of the game that leaves its digest alone, and
// otherwise begins afresh.
type section struct {
	state  systems.State
	digest uint64
	fresh  []byte
}

type coding func(*wire.Coder)

func (f coding) Code(c *wire.Coder) { f(c) }

// divide lists the sections, each with the settings that give it its meaning.
func (c *Commander) divide() {
	add := func(state systems.State, settings ...any) {
		c.sections = append(c.sections, section{state, xxhash.Sum64String(fmt.Sprint(settings...)), wire.Encode(state)})
	}
	o, names := &c.options, fmt.Sprint(c.options.Tree.Kinds())
	var manager, runner systems.State = coding(func(*wire.Coder) {}), coding(func(*wire.Coder) {})
	if c.manager != nil {
		manager = c.manager
	}
	if c.runner != nil {
		runner = c.runner
	}
	add(coding(c.codeRound))
	add(coding(c.codeSide), names, len(c.deposits), len(c.accounts), c.known.Bounds(), o.Sites.Reach)
	add(coding(c.codeIntel), names, c.regions)
	add(c.limiter, names, len(c.deposits), o.APM)
	add(c.director, c.known.Bounds(), o.Waves.Radius)
	add(manager, fmt.Sprint(c.kinds.all))
	add(runner, c.runner != nil)
}

// Code makes the commander a [systems.State]. The AI calls it.
func (c *Commander) Code(coder *systems.Coder) {
	for _, s := range c.sections {
		digest := s.digest
		coder.Word(&digest)
		if digest == s.digest {
			wire.Section(coder, s.state)
			continue
		}
		wire.Section(coder, new(wire.Raw))
		_ = wire.Decode(s.state, s.fresh) // it wrote those itself
	}
	c.census.taken = false
}

func (c *Commander) codeRound(coder *wire.Coder) {
	coder.Int(&c.step)
	coder.Bool(&c.thinks)
	wire.Floats(coder, &c.began, &c.due, &c.ended, &c.looked, &c.thought, &c.elapsed)
	coder.Vec(&c.rally)
	if c.step < resting || c.step > launching {
		c.step = resting
		coder.Fail(errDamaged)
	}
}

var errDamaged = errors.New("a saved commander is damaged")

func (c *Commander) isKind(k strategy.Kind) bool { return uint(k) < uint(len(c.kinds.all)) }

func (c *Commander) codeSide(coder *wire.Coder) {
	wire.Resize(coder, &c.units)
	for i := range c.units {
		c.units[i].code(coder)
	}
	for i := range c.deposits {
		d := &c.deposits[i]
		wire.Flags(coder, &d.spent, &d.served)
		wire.Floats(coder, &d.shunned, &d.cutOff, &d.yield)
	}
	for i := range c.accounts {
		wire.Floats(coder, &c.accounts[i].stock, &c.accounts[i].income)
	}
	for i := range c.refusals {
		coder.Int(&c.refusals[i])
	}
	wire.Resize(coder, &c.shunned)
	for i := range c.shunned {
		coder.Vec(&c.shunned[i].at)
		coder.Float(&c.shunned[i].until)
	}
	wire.Int(coder, &c.siting)
	coder.Vec(&c.sitingNear)
	coder.Int(&c.sitingFor)
	coder.Int(&c.crowded)
	coder.Int(&c.scouts)
	coder.Int(&c.setbacks)
	wire.Floats(coder, &c.scoutDue, &c.circled)
	wire.Flags(coder, &c.reckoned, &c.saving, &c.charted, &c.knowsBuilding, &c.foundBase, &c.raided)
	c.known.Code(coder)
	c.finder.Code(coder)
	if coder.Reading() && (!c.isKind(c.siting) || c.sitingFor >= len(c.deposits) || min(c.crowded, c.setbacks) < 0 || slices.ContainsFunc(c.units, c.damaged)) {
		c.units, c.siting, c.sitingFor, c.crowded, c.setbacks = c.units[:0], 0, -1, 0, 0
		coder.Fail(errDamaged)
	}
}

func (c *Commander) damaged(u Unit) bool {
	bad := func(o strategy.Order) bool {
		return !c.isKind(o.Kind) || o.Verb == strategy.Gather && uint64(o.Target-1) >= uint64(len(c.deposits))
	}
	return !c.isKind(u.Kind) || bad(u.Order) || bad(u.standing)
}

func (c *Commander) codeIntel(coder *wire.Coder) {
	c.intel.Code(coder)
	if coder.Reading() && slices.ContainsFunc(c.intel.Sightings(), func(s scouting.Sighting) bool { return !c.isKind(s.Kind) }) {
		coder.Fail(errDamaged)
	}
}

func (u *Unit) code(c *wire.Coder) {
	u.Code(c)
	u.Order.Code(c)
	u.standing.Code(c)
	c.Float(&u.since)
	wire.Int(c, &u.duty)
	wire.Int(c, &u.leader)
	wire.Flags(c, &u.Busy, &u.Rising, &u.waiting, &u.begun, &u.wasBusy)
}
