package budget_test

import (
	"testing"

	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/internal/entity"
	"github.com/noumiso/noumiso/internal/pool"
	"github.com/noumiso/noumiso/internal/rng"
	"github.com/noumiso/noumiso/internal/wire"
)

const (
	agents = 200
	stride = 10 // units that a job cannot split, so it overshoots by less than this
)

// chore is an agent's job of one kind.
type chore struct {
	who           entity.ID
	left, spent   int
	asked, seated bool
}

type delivery struct {
	frame, lane int
	who         entity.ID
}

// chores is one kind of job, which checks that its lane keeps to the contract.
type chores struct {
	*budget.Lane
	rig    *rig
	index  int
	bySlot [agents]chore
	seats  [budget.Seats]entity.ID
	meddle func() // the game's code in a serial job
}

// rig is a scheduler whose lanes do made-up work. The jobs of every seventh slot are serial.
type rig struct {
	budget.Scheduler
	t       *testing.T
	workers *pool.Pool
	lanes   []*chores
	frame   int
	log     []delivery
}

func newRig(t *testing.T, lanes, workers int) *rig {
	r := &rig{t: t, workers: pool.New(workers)}
	t.Cleanup(r.workers.Close)
	for i := range lanes {
		c := &chores{rig: r, index: i}
		c.Lane = r.NewLane(c)
		c.Fit(agents)
		r.lanes = append(r.lanes, c)
	}
	return r
}

func agent(slot int) entity.ID { return entity.New(uint64(slot+1), slot) }

func (c *chores) ask(who entity.ID, units, priority int) {
	c.bySlot[who.Slot()] = chore{who: who, left: units, asked: true}
	c.Ask(who, priority)
}

func (c *chores) withdraw(slot int) { c.bySlot[slot].asked, c.bySlot[slot].seated = false, false }

func (c *chores) Seat(seat int, who entity.ID) (ok, serial bool) {
	j := &c.bySlot[who.Slot()]
	if c.Taken(seat) {
		c.rig.t.Errorf("seat %d is given out twice", seat)
	}
	if ok = j.who == who && j.asked; ok {
		j.asked, j.seated, c.seats[seat] = false, true, who
	}
	return ok, who.Slot()%7 == 0
}

func (c *chores) Wanted(_ int, who entity.ID) bool {
	return c.bySlot[who.Slot()].who == who && c.bySlot[who.Slot()].seated
}

func (c *chores) Run(worker, seat int, who entity.ID, grant int) (spent int, done bool) {
	serial := who.Slot()%7 == 0
	if !c.Wanted(seat, who) || c.seats[seat] != who || !c.Taken(seat) || grant < 1 || serial && worker != 0 {
		c.rig.t.Errorf("%v is run amiss: worker %d, seat %d, grant %d, wanted %v", who, worker, seat, grant, c.Wanted(seat, who))
	}
	j := &c.bySlot[who.Slot()]
	spent = min(j.left, (grant+stride-1)/stride*stride)
	j.left, j.spent = j.left-spent, j.spent+spent
	if serial && c.meddle != nil {
		c.meddle()
	}
	return spent, j.left == 0
}

func (c *chores) Deliver(seat int, who entity.ID) {
	if !c.Wanted(seat, who) || c.seats[seat] != who || c.bySlot[who.Slot()].left != 0 {
		c.rig.t.Errorf("%v is delivered amiss: %+v", who, c.bySlot[who.Slot()])
	}
	c.withdraw(who.Slot())
	c.rig.log = append(c.rig.log, delivery{c.rig.frame, c.index, who})
}

// step runs a frame and returns the units spent.
func (r *rig) step(units int) (spent int) {
	r.frame++
	r.Begin(units)
	for _, c := range r.lanes {
		c.Serve(r.workers)
		for i := range c.bySlot {
			spent, c.bySlot[i].spent = spent+c.bySlot[i].spent, 0
		}
	}
	return spent
}

// churn runs a frame in which agents ask, ask again, withdraw and give up their slots to others.
func (r *rig) churn() {
	random := rng.New(1, uint64(r.frame))
	for range random.IntN(25) {
		c, slot := r.lanes[random.IntN(len(r.lanes))], random.IntN(agents)
		who := max(c.bySlot[slot].who, agent(slot))
		switch random.IntN(8) {
		case 0:
			c.withdraw(slot)
		case 1:
			who = entity.New(who.Serial()+agents, slot)
			fallthrough
		default:
			c.ask(who, random.IntN(1<<random.IntN(15)), random.IntN(5)-2)
		}
	}
	r.step(random.IntN(20000))
}

func (r *rig) saved() []byte {
	w := wire.Writer(nil)
	r.Code(&w)
	return w.Bytes()
}
