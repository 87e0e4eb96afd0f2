package components

import (
	"github.com/noumiso/noumiso/internal/claims"
	"github.com/noumiso/noumiso/internal/engine/boards"
	"github.com/noumiso/noumiso/internal/engine/htn/execution"
	"github.com/noumiso/noumiso/internal/engine/interp"
	"github.com/noumiso/noumiso/internal/engine/query"
	rt "github.com/noumiso/noumiso/internal/engine/route"
	"github.com/noumiso/noumiso/internal/private"
	"github.com/noumiso/noumiso/internal/squad"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/sensors"
)

// wiring has what the agent table does to components, and games may not.
type wiring struct{}

// Wiring is how package systems joins components to their state. No other module can call it.
func Wiring(private.Key) wiring { return wiring{} } //nolint:revive // the type's methods are no part of the API

func (wiring) TreeCursorLinked(c *TreeCursor, state *interp.Cursor) bool  { return c.linked(state) }
func (wiring) RouteLinked(c *Route, state *rt.Route) bool                 { return c.linked(state) }
func (wiring) SensorsLinked(c *Sensors, state *sensors.Memory) bool       { return c.linked(state) }
func (wiring) QueryBufferLinked(c *QueryBuffer, state *query.Buffer) bool { return c.linked(state) }
func (wiring) PlanLinked(c *Plan, state *execution.Execution) bool        { return c.linked(state) }
func (wiring) SquadLinked(c *Squad, state *squad.State) bool              { return c.linked(state) }
func (wiring) SmartObjectLinked(c *SmartObject, state *claims.List) bool  { return c.linked(state) }

// CodeAgent saves or restores the component.
func (wiring) CodeAgent(a *Agent, c *wire.Coder) {
	wire.Floats(c, &a.Radius, &a.Speed, &a.Acceleration, &a.Height, &a.Stealth)
	a.Tags.code(c)
	wire.Int(c, &a.Layers)
	wire.Int(c, &a.RightOfWay)
	wire.Bytes(c, (*uint8)(&a.Class), &a.Team, (*uint8)(&a.Detail))
	wire.Int(c, &a.Priority)
	c.Bool(&a.GameMoves)
}

// CodeIntent saves or restores the component.
func (wiring) CodeIntent(in *Intent, c *wire.Coder) {
	wire.Floats(c, &in.Move.X, &in.Move.Y, &in.Aim.X, &in.Aim.Y, &in.Velocity.X, &in.Velocity.Y)
	wire.Int(c, &in.Buttons)
}

// TreeCursorPending reports whether a Fill awaits the next Link.
func (wiring) TreeCursorPending(c *TreeCursor) bool { return c.fills != nil }

// LinkTreeCursor joins the component to its state, and fills the slots that it has been asked to.
func (wiring) LinkTreeCursor(c *TreeCursor, cursor *interp.Cursor) {
	c.fills.apply(cursor)
	c.state, c.tree, c.fills = cursor, (*bt.Tree)(cursor.Tree()), nil
}

// LinkSmartObject joins the component to its state.
func (wiring) LinkSmartObject(o *SmartObject, c *claims.List) { o.state = c }

// CodeSmartObject saves or restores a linked component.
func (wiring) CodeSmartObject(o *SmartObject, c *wire.Coder) {
	c.Word((*uint64)(&o.Type))
	c.Bool(&o.Disabled)
	c.Float(&o.state.ReadyAt)
	o.state.Type = o.Type
	wire.Resize(c, &o.state.Users)
	for i := range o.state.Users {
		wire.Int(c, &o.state.Users[i])
	}
}

// Crew returns what was given to Lead. The caller must not change the slice.
func (wiring) Crew(p *Plan) []Entity { return p.crew }

// LinkPlan joins the component to its state.
func (wiring) LinkPlan(p *Plan, e *execution.Execution) { p.state = e }

// CodePlan saves or restores the crew.
func (wiring) CodePlan(p *Plan, c *wire.Coder) {
	n := c.Len(len(p.crew))
	if c.Reading() {
		p.crew = make([]Entity, n)
	}
	for i := range p.crew {
		wire.Int(c, &p.crew[i])
	}
}

// LinkQueryBuffer joins the component to its state.
func (wiring) LinkQueryBuffer(q *QueryBuffer, b *query.Buffer) { q.state = b }

// LinkRoute joins the component to its state, and hands over an order that is waiting.
func (wiring) LinkRoute(r *Route, route *rt.Route) {
	switch {
	case r.either:
		route.StartNearest(r.tour.Stops, r.order)
	case r.tour != nil:
		route.StartTour(*r.tour, r.order)
	case r.ordered:
		route.Start(r.order)
	}
	*r = Route{link: link[rt.Route]{route}}
}

// LinkSensors joins the component to its state.
func (wiring) LinkSensors(s *Sensors, m *sensors.Memory) { s.state = m }

// CodeSensors saves or restores the settings.
func (wiring) CodeSensors(s *Sensors, c *wire.Coder, schema *blackboard.Schema) {
	s.Sight.Code(c)
	s.Touch.Code(c)
	s.Hearing.Code(c)
	s.Reports.Code(c)
	wire.Int(c, &s.Receives)
	wire.Int(c, &s.Retention.Records)
	wire.Floats(c, &s.Retention.Span, &s.Retention.Reaction)
	(*boards.Slot)(&s.Seen.Slot).Code(c, (*boards.Schema)(schema))
	(*boards.Slot)(&s.SeenAt.Slot).Code(c, (*boards.Schema)(schema))
	(*boards.Slot)(&s.Awareness.Slot).Code(c, (*boards.Schema)(schema))
	(*boards.Slot)(&s.GlimpsedAt.Slot).Code(c, (*boards.Schema)(schema))
	(*boards.Slot)(&s.HeardAt.Slot).Code(c, (*boards.Schema)(schema))
}

// SquadPending reports whether members or an order await the next Link.
func (wiring) SquadPending(s *Squad) bool { return s.enlisted || s.ordered }

// LinkSquad joins the component to its state, and hands over what is pending.
func (wiring) LinkSquad(s *Squad, state *squad.State) (members []Entity, enlisted bool) {
	if s.ordered {
		state.Give(s.order, false)
	}
	members, enlisted = s.members, s.enlisted
	s.state, s.members, s.enlisted, s.ordered = state, nil, false, false
	return members, enlisted
}

// CodeSquad saves or restores the settings.
func (wiring) CodeSquad(s *Squad, c *wire.Coder) {
	s.Formation.Code(c)
	c.Vec(&s.Facing)
	c.Float(&s.Pace)
	c.Bool(&s.Apart)
}
