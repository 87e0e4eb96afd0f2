package inspect

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/inspect/watch"
	"github.com/noumiso/noumiso/internal/budget"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/systems"
)

// figure is a number that JSON may be unable to hold, and is then null.
type figure float64

func (f figure) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return []byte("null"), nil
	}
	return strconv.AppendFloat(nil, float64(f), 'g', 8, 64), nil
}

type place [2]figure

func placeOf(p geom.Vec) place { return place{figure(p.X), figure(p.Y)} }

type stateRequest struct {
	// Frame asks for the watched agent's history at that frame, if it is not nil.
	Frame *int
	// Left is the frame at which the page left the present.
	Left int
}

type gameState struct {
	Title, Caption, Layers string
	Legend                 [][2]string
	Bounds                 geom.Rect
	Frame, Agents          int
	Time, Speed            float64
	Paused, Trees          bool
	Breakpoint             string
	// Run differs once the game has been started again. Idle says that it has paused itself, and Fault that it has panicked.
	Run, Fault string
	Idle       bool
	Tile       float64
	Commanders int
	// LongWait is the wait that stands for all longer ones too.
	LongWait int
	// Previous is the number of the agent that was watched before, or 0.
	Previous uint64
	Costs    watch.Costs
	Counters systems.Counters
	Agent    *agentState
}

type agentState struct {
	Name     string
	Gone     bool
	Moment   watch.Moment
	Position place
	// Marks has the frame of each moment, and the worst status among its events.
	Marks  [][2]int
	Events []loggedEvent
	// Query changes whenever its query does.
	Query int
	details
}

// details is what is recorded of an agent besides its tree and keys.
type details struct {
	Facts  [][2]string
	Memory []remembered
	Plan   *planState
	// NoPlan is why it has none.
	NoPlan string
}

type loggedEvent struct {
	watch.Event
	Frame int
	Time  float64
}

type remembered struct {
	Sense, Who      string
	At              place
	Age, Confidence figure
	InView          bool
}

func (in *Inspector) state(r stateRequest) (reply, error) {
	w, ai := in.watcher, in.ai
	s := gameState{
		Title: cmp.Or(in.options.Title, "game"), Layers: watch.AllLayers.String(), Bounds: ai.Grid().Bounds(), Frame: ai.Frame(),
		Agents: ai.Agents().Len(), Time: ai.Now(), Speed: w.Speed(), Costs: w.Costs(), Counters: ai.Counters(), Trees: ai.Counters().Ticks > 0 || ai.Frame() == 0,
	}
	s.Paused, s.Breakpoint = w.Paused()
	if in.options.Caption != nil {
		_ = w.Try("Options.Caption", func() { s.Caption = in.options.Caption() }) // it is shown as the Fault
	}
	s.Run, s.Fault, s.Idle = in.recorder.since.String(), w.Fault(), w.Idle()
	s.Tile, s.LongWait = ai.Grid().TileSize(), budget.LongWait
	s.Commanders = len(in.reporters())
	if shelved := w.Shelved(); len(shelved) > 0 {
		s.Previous = shelved[len(shelved)-1].Serial()
	}
	for _, e := range in.options.Legend {
		s.Legend = append(s.Legend, [2]string{e.Label, fmt.Sprintf("#%02x%02x%02x", e.Color.R, e.Color.G, e.Color.B)})
	}
	if w.Agent() != 0 {
		s.Agent = in.recall(r)
	}
	return answer(s)
}

func (in *Inspector) describe(a *agentState, e systems.Entity) {
	ai, set := in.ai, in.ai.Agents().Components(e)
	fact := func(name, format string, figures ...float64) {
		args := make([]any, len(figures))
		for i, f := range figures {
			args[i] = f
		}
		a.Facts = append(a.Facts, [2]string{name, fmt.Sprintf(format, args...)})
	}
	if set.Agent != nil {
		if pose, sideView := ai.Pose(e); sideView {
			fact("Side view", pose.Gait.String())
		}
		fact("Body", "team %.0f, radius %.3g, moving at %.3g", float64(set.Agent.Team), ai.Radius(e), ai.Agents().Velocity(e).Len())
		if altitude := ai.Altitude(e); altitude > 0 {
			fact("Altitude", "%.3g above the floor", altitude)
		}
		if set.Agent.HoldPosition {
			fact("Stance", "holds position")
		}
	}
	if points, steps := ai.Points(e); steps {
		fact("Action points", "%.3g left", points)
	}
	if head := ai.Leader(e); head != 0 {
		fact("Squad", "led by "+head.String())
	}
	if c, on := ai.Crossing(e); on {
		doing := strings.ReplaceAll(strings.TrimSpace(c.Stage.String()+" "+c.Action), "%", "%%")
		fact("Link", doing+", to (%.1f, %.1f)", c.To.X, c.To.Y)
	}
	if route := set.Route; route != nil {
		at, length, ahead := ai.Agents().Position(e), 0., route.AppendAhead(nil, ai.Grid())
		for _, p := range ahead {
			at, length = p, length+p.Dist(at)
		}
		switch failure := route.Failure(); {
		case failure.Cause != nav.NoCause:
			fact("Route", route.Progress().String()+": "+failure.String())
		case len(ahead) == 0:
			fact("Route", route.Progress().String())
		default:
			fact("Route", route.Progress().String()+" to (%.1f, %.1f), %.1f to go", at.X, at.Y, length)
		}
		if queued := route.AppendQueued(nil); len(queued) > 0 {
			fact("Orders queued", "%.0f", float64(len(queued)))
		}
	}
	if w, armed := ai.Weapon(e); armed {
		fact("Weapon", "reaches %.1f, every %.2g s", w.Reach, w.Reload)
		if foe, inReach := ai.Foe(e); inReach {
			fact("Foe", foe.String()+", in reach")
		} else if foe != 0 {
			fact("Foe", foe.String()+", closing in")
		}
	}
	switch c := in.watcher.Claim(e); {
	case c != nil && c.Who != 0:
		fact("Claim", c.Who.String()+", with radius %.3g", c.Radius)
	case c != nil:
		fact("Claim", "(%.1f, %.1f), with radius %.3g", c.At.X, c.At.Y, c.Radius)
	}
	if s := set.Sensors; s != nil {
		fact("Senses", "sees %.4g in %.0f°, hears %.4g", s.Sight.Range, cmp.Or(s.Sight.Cone*180/math.Pi, 360), s.Hearing.Range)
		if left := ai.AppendUnsearched(nil, e); len(left) > 0 {
			fact("Search", "%.0f tiles left to look at", float64(len(left)))
		}
		for _, r := range s.Records() {
			a.Memory = append(a.Memory, remembered{
				in.watcher.SenseName(r.Sense), r.Who.String(), placeOf(r.Position), figure(r.Age(ai.Now())), figure(r.Confidence(ai.Now())), r.InView,
			})
		}
	}
	if p := set.Plan; p != nil && p.Current() == nil {
		a.NoPlan = "It has no plan of its own. Its last search: " + p.Outcome().String() + "."
	} else if p != nil {
		a.Plan = in.recorder.plans.forecast(p, ai.Now())
	}
}
