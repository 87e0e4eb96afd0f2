package combat

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/clock"
	"github.com/noumiso/noumiso/internal/engine/escape"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/systems/internal/table"
)

// rethink is how long a runner keeps to a way, unless it comes to the end of that sooner.
const rethink clock.Time = 400

// footwork is the memory of Flee and KeepDistance.
type footwork struct {
	Rethink clock.Time // when it next chooses a way to run
	Haven   geom.Vec   // where the way that it runs leads
	Threat  geom.Vec   // where it last knew that to be
	Ticket  uint32     // of its order, unless it stands
	Gait    gait
	Known   bool // the Threat is
}

type gait uint8

const (
	standing gait = iota
	closing
	running
)

func (f *footwork) stand(w *table.Worker) {
	if f.Gait != standing {
		table.StopRoute(w, &f.Ticket)
	}
	f.Gait = standing
}

// walks reports whether the agent has a route, which no other order has taken over.
func (f *footwork) walks(w *table.Worker) bool {
	return w.Route(w.Slot) != nil && (f.Gait == standing || w.OwnRoute(f.Ticket) != nil)
}

func (f *footwork) underWay(w *table.Worker, g gait) bool {
	return f.Gait == g && w.Route(w.Slot).Progress().Active()
}

// run keeps the agent running from a threat, and reports false if it has nowhere to go.
func (f *footwork) run(w *table.Worker, r escape.Request, suits func(geom.Vec) bool, pace float64) bool {
	going := f.underWay(w, running)
	failed := f.Gait == running && !going && w.Route(w.Slot).Progress() != nav.Arrived
	if w.Now < f.Rethink && (going || f.Gait == standing) || going && w.Flags[w.Slot]&table.OnLink != 0 {
		return going
	}
	if frames := untilTurn(w); frames > 0 {
		w.Runner.Sleep((float64(frames) - 0.5) * w.Delta)
		return true
	}
	f.Rethink = w.Now.Add(rethink)
	r.Grid, r.Mover, r.From = w.Grid, w.Mover(w.Self), w.Here()
	r.Last = escape.Way{Haven: f.Haven, Found: f.Gait == running}
	r.Distance += float64(w.Tile / 2) // a route ends a little short of its goal
	way := escape.Find(r, suits)
	f.Haven = way.Haven
	switch {
	case failed || !way.Found:
		f.stand(w)
		return false
	case going:
		w.Route(w.Slot).Retarget(way.Next)
	default:
		f.Ticket, f.Gait = w.TakeRoute().Start(nav.Order{Goal: way.Next, Pace: pace, By: nav.BySearch}), running
	}
	return true
}

// untilTurn returns the frames until the agent may choose a way. In a large world agents take turns, so that a panic
// is spread over up to the time between one choice and the next.
func untilTurn(w *table.Worker) int {
	const perFrame = 128
	period := max(min(1+w.Len()/perFrame, int(min(rethink.Seconds()/w.Delta, 1<<10))), 1)
	return period - 1 - (w.Number+int(w.Self.Serial()%uint64(period)))%period
}

// footworkTask returns a task that takes a step at each glance, and when its route ends or its key changes.
// One that runs on goes by where the target last was, once its key is unset.
func footworkTask(p *bt.Ports, place bt.Place, runsOn bool, step func(w *table.Worker, f *footwork, t target, pace float64) bt.Status) bt.Task[*table.Worker, footwork] {
	pace := p.AtLeast(0, "pace", "1", "The fraction of top speed to use.")
	return bt.Task[*table.Worker, footwork]{
		Tick: func(w *table.Worker, f *footwork) bt.Status {
			t, found := find(w, place)
			if _, _, set := place.Get(w.Blackboard(), w.Self); !set && runsOn && f.Known {
				t.Position, found = f.Threat, true
			}
			f.Threat, f.Known = t.Position, found
			if !found || !f.walks(w) {
				return bt.Failure
			}
			w.Runner.Sleep(glance)
			w.Await(place.Key())
			return step(w, f, t, pace.Get(w.Blackboard()))
		},
		Finish: func(w *table.Worker, f *footwork, _ bt.Status) { f.stand(w) },
		Abort:  func(w *table.Worker, f *footwork) { f.stand(w) },
	}
}

func buildFlee(p *bt.Ports) bt.Task[*table.Worker, footwork] {
	from := p.Place("from", bt.Required, "A point or an agent.")
	distance := p.AtLeast(0, "distance", bt.Required, "The safe distance from the threat.")
	return footworkTask(p, from, true, func(w *table.Worker, f *footwork, t target, pace float64) bt.Status {
		safe := distance.Get(w.Blackboard())
		if w.Here().Dist(t.Position) >= safe {
			return bt.Success
		}
		if !f.run(w, escape.Request{Threat: t.Position, Distance: safe}, nil, pace) {
			return bt.Failure
		}
		return bt.Running
	})
}

func buildKeepDistance(p *bt.Ports) bt.Task[*table.Worker, footwork] {
	place := p.Place("target", bt.Required, "A point or an agent.")
	least := p.AtLeast(0, "min", bt.Required, "The agent backs off when it is nearer than this.")
	most := p.AtLeast(0, "max", bt.Required, "The agent closes in when it is farther than this, or cannot see the target.")
	low, lowFixed := least.Fixed()
	if high, highFixed := most.Fixed(); lowFixed && highFixed && low >= high {
		p.Refuse(`the port "min" must be less than "max"`)
	}
	return footworkTask(p, place, false, func(w *table.Worker, f *footwork, t target, pace float64) bt.Status {
		near, far := least.Get(w.Blackboard()), most.Get(w.Blackboard())
		if !(near <= far) {
			return bt.Failure
		}
		return f.keepDistance(w, &t, near, far, pace)
	})
}

// keepDistance goes some way into the band before it stands, so that it does not twitch at the edge.
func (f *footwork) keepDistance(w *table.Worker, t *target, near, far, pace float64) bt.Status {
	gap, margin := w.Here().Dist(t.Position), min(float64((far-near)/4), w.Tile)
	inSight := func(from geom.Vec) bool { return t.inSightFrom(w, from) }
	switch seen := inSight(w.Here()); {
	case gap < near && seen || gap < near+margin && f.underWay(w, running):
		if !f.run(w, escape.Request{Threat: t.Position, Distance: near + margin}, inSight, pace) {
			f.stand(w)
		}
	case gap > far || !seen || gap > far-margin && f.underWay(w, closing):
		return f.close(w, t, far-margin, pace)
	default:
		f.stand(w)
	}
	return bt.Running
}

// close walks to within a distance of the target, or as near as it can get.
func (f *footwork) close(w *table.Worker, t *target, within, pace float64) bt.Status {
	r, order := w.Route(w.Slot), nav.Order{Goal: t.Position, Target: t.who, Within: within, Pace: pace, Partial: true}
	switch {
	case f.underWay(w, closing) && r.Target() == t.who:
		r.Retarget(t.Position)
	case f.Gait == closing && !r.Progress().Active() && (r.Progress() != nav.Arrived || r.FellShort()):
		return bt.Failure
	default:
		f.Ticket, f.Gait, f.Rethink = w.TakeRoute().Start(order), closing, 0
	}
	return bt.Running
}
