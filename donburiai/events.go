package donburiai

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/events"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/sensors"
	"github.com/noumiso/noumiso/systems"
)

// SenseEvent is an agent sensing something, losing sight of another, or forgetting a record.
type SenseEvent struct {
	Entry *donburi.Entry
	// Other is nil if it has been removed, and for a stimulus without a source.
	Other *donburi.Entry
	Sense sensors.Sense
}

// RouteEvent is an agent's route ending.
type RouteEvent struct {
	Entry *donburi.Entry
	// NoPath is true if the goal cannot be reached at all, rather than the agent having made no headway.
	NoPath bool
	// Failure is why it has not arrived. It is zero if the agent's tree has given it a new order since, and for a squad.
	Failure nav.Failure
	// Blocker is the agent in the way of one that is stuck. It is nil if there is none, or it has been removed.
	Blocker *donburi.Entry
}

// LinkEvent is an agent's crossing of a link being left to the game. Answer with the AI's FinishCrossing or FailCrossing,
// passing the handle from [Plugin.Entity].
type LinkEvent struct {
	Entry *donburi.Entry
	nav.Crossing
}

// TreeEvent is an agent's tree finishing. The tree starts again in the next frame.
type TreeEvent struct {
	Entry     *donburi.Entry
	Succeeded bool
}

// The event types, to Subscribe to. A plugin publishes only those that it is told to with [Publish].
var (
	Sensed       = events.NewEventType[SenseEvent]()
	Lost         = events.NewEventType[SenseEvent]()
	Forgotten    = events.NewEventType[SenseEvent]()
	Arrived      = events.NewEventType[RouteEvent]()
	Stuck        = events.NewEventType[RouteEvent]()
	Handed       = events.NewEventType[LinkEvent]()
	TreeFinished = events.NewEventType[TreeEvent]()
)

// Events chooses event types.
type Events struct {
	// Sensed and Forgotten are published for these senses: sensors.Seen|sensors.Hurt, say, or sensors.AnySense.
	Sensed, Forgotten sensors.Sense

	// Each of these publishes the event type of its name. Stuck covers orders with no path too.
	Lost, Arrived, Stuck, TreeFinished, Handed bool
}

// Publish has the plugin publish some event types, which allocates.
//
// It delivers them too, one by one as the frame ends, so the game need not process them and no queue can grow.
// An event's entries are valid when it is delivered: those of an agent that has been removed by then are dropped.
// Subscribers may create and remove entities.
func Publish(which Events) Option {
	return func(p *Plugin) {
		choose := func(chosen bool, kinds systems.EventKind) {
			if chosen {
				p.published.kinds |= kinds
			}
		}
		choose(which.Lost, systems.Lost)
		choose(which.Arrived, systems.Arrived)
		choose(which.Stuck, systems.Stuck|systems.NoPath)
		choose(which.Handed, systems.Handed)
		choose(which.TreeFinished, systems.TreeSucceeded|systems.TreeFailed)
		p.published.sensed |= which.Sensed
		p.published.forgotten |= which.Forgotten
		p.ai.Report(p.published.kinds)
		p.ai.ReportSenses(systems.Sensed, which.Sensed)
		p.ai.ReportSenses(systems.Forgotten, which.Forgotten)
	}
}

// publication is the events that a plugin publishes. The game may have the AI report others too.
type publication struct {
	kinds             systems.EventKind
	sensed, forgotten sensors.Sense
}

func (p publication) has(e systems.Event) bool {
	switch e.Kind {
	case systems.Sensed:
		return e.Sense&p.sensed != 0
	case systems.Forgotten:
		return e.Sense&p.forgotten != 0
	}
	return e.Kind&p.kinds != 0
}

func (p *Plugin) publish() {
	for _, e := range p.ai.Events() {
		entry, alive := p.Entry(e.Who)
		if !alive || !p.published.has(e) {
			continue
		}
		switch e.Kind {
		case systems.Sensed:
			deliver(p.world, Sensed, SenseEvent{entry, p.entryOrNil(e.Other), e.Sense})
		case systems.Lost:
			deliver(p.world, Lost, SenseEvent{entry, p.entryOrNil(e.Other), e.Sense})
		case systems.Forgotten:
			deliver(p.world, Forgotten, SenseEvent{entry, p.entryOrNil(e.Other), e.Sense})
		case systems.Arrived:
			deliver(p.world, Arrived, RouteEvent{Entry: entry})
		case systems.Stuck, systems.NoPath:
			deliver(p.world, Stuck, RouteEvent{entry, e.Kind == systems.NoPath, failureOf(entry), p.entryOrNil(e.Other)})
		case systems.Handed:
			if crossing, on := p.ai.Crossing(e.Who); on && crossing.Stage != nav.Queueing {
				deliver(p.world, Handed, LinkEvent{entry, crossing})
			}
		case systems.TreeSucceeded, systems.TreeFailed:
			deliver(p.world, TreeFinished, TreeEvent{entry, e.Kind == systems.TreeSucceeded})
		}
	}
}

func failureOf(entry *donburi.Entry) nav.Failure {
	if entry.HasComponent(Route) {
		return Route.Get(entry).Failure()
	}
	return nav.Failure{}
}

func (p *Plugin) entryOrNil(e noumiso.Entity) *donburi.Entry {
	entry, _ := p.Entry(e)
	return entry
}

func deliver[E SenseEvent | RouteEvent | LinkEvent | TreeEvent](world donburi.World, typ *events.EventType[E], event E) {
	typ.Publish(world, event)
	typ.ProcessEvents(world)
}
