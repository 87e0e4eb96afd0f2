package savetest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/planner/htn"
)

// sheet collects the lines about one agent.
type sheet struct {
	*Game
	who   noumiso.Entity
	lines []string
}

// add leaves out a line whose values are empty.
func (s *sheet) add(topic string, values ...any) {
	var parts []string
	for _, v := range values {
		parts = append(parts, s.text(v))
	}
	if text := strings.Join(parts, " "); !slices.Contains([]string{"", "{}", "[]", "nobody"}, text) {
		s.lines = append(s.lines, fmt.Sprintf("%s %s: %s", s.name(s.who), topic, text))
	}
}

// withoutDefaults returns settings as the game wrote them, which is how version 1 showed them.
func (g *Game) withoutDefaults(a components.Agent) components.Agent {
	var usual components.Agent
	hidden.Of(&usual).Resolve(g.AI.Grid().TileSize())
	if a.Speed == 0 {
		a.Speed = math.Inf(-1) // a stop must not pass for the default
	}
	if a.Speed == usual.Speed {
		a.Speed = 0
	}
	if a.Radius == usual.Radius {
		a.Radius = 0
	}
	return a
}

func (g *Game) describeAgent(e noumiso.Entity) []string {
	s, c, all := sheet{Game: g, who: e}, g.World.Get(e), g.AI.Agents()
	s.add("is", struct {
		Serial, Slot, Parts  int
		At, Velocity, Facing noumiso.Vec
		Detail               components.Detail
	}{int(e.Serial()), e.Slot(), int(c.Parts()), all.Position(e), all.Velocity(e), all.Facing(e), g.AI.Detail(e)})
	s.add("leader", g.AI.Leader(e))
	s.add("carrier", g.AI.Carrier(e))
	if c.Agent != nil {
		s.add("agent", g.withoutDefaults(*c.Agent))
	}
	if c.Intent != nil {
		s.add("intent", *c.Intent)
	}
	if c.Blackboard != nil {
		s.add("keys", g.keysText(c.Blackboard))
	}
	if c.Sensors != nil {
		s.addSensors(c.Sensors)
	}
	if c.TreeCursor != nil && c.TreeCursor.Tree() != nil {
		s.add("tree", c.TreeCursor.Tree(), statusWords[c.TreeCursor.Status()])
		s.addFillings(c.TreeCursor, c.TreeCursor.Tree())
	}
	if c.Route != nil && g.AI.Leader(e) == 0 && c.Squad == nil && !slices.Contains(g.driven, g.name(e)) {
		s.addRoute(c.Route)
	}
	if c.QueryBuffer != nil {
		s.add("answer", c.QueryBuffer.Items())
		if err := c.QueryBuffer.Err(); err != nil {
			s.add("fault", err)
		}
	}
	if o := c.SmartObject; o != nil {
		s.add("object", *o, "users", o.Users(), "ready at", o.ReadyAt())
	}
	if c.Plan != nil {
		s.addPlan(c.Plan)
	}
	if c.Squad != nil {
		s.addSquad(c.Squad)
	}
	return s.lines
}

var (
	statusWords   = map[bt.Status]string{bt.Idle: "idle", bt.Running: "running", bt.Success: "success", bt.Failure: "failure"}
	stepWords     = map[htn.Progress]string{htn.Waiting: "waiting", htn.Running: "running", htn.Done: "done"}
	progressWords = map[nav.Progress]string{
		nav.Idle: "idle", nav.Planning: "active", nav.Moving: "active", nav.Waiting: "active",
		nav.Arrived: "arrived", nav.NoPath: "no path", nav.Stuck: "stuck",
	}
)

func (s *sheet) addSensors(c *components.Sensors) {
	s.add("sensors", *c)
	for _, r := range c.Records() {
		s.add("record", r, "confidence", r.Confidence(s.AI.Now()))
	}
	for _, other := range s.cast {
		if level := c.AwarenessOf(other.who); level > 0 {
			s.add("awareness", other.who, level)
		}
	}
}

func (s *sheet) addFillings(c *components.TreeCursor, t *bt.Tree) {
	for _, slot := range t.Slots() {
		// The slot of UseObject is the library's own.
		if filling := c.Filling(slot); filling != nil && slot != "smart object" {
			s.add("slot "+slot, filling)
			s.addFillings(c, filling)
		}
	}
}

func (s *sheet) addRoute(r *components.Route) {
	if r.Progress() != nav.Idle {
		s.add("route", progressWords[r.Progress()])
	}
	if r.Progress() == nav.Arrived && r.FellShort() {
		s.add("route", "fell short")
	}
	if r.LastLink() != 0 {
		s.add("last link", r.LastLink())
	}
	if slices.Contains(s.tourists, s.name(s.who)) {
		s.add("next stop", r.NextStop())
	}
}

func (s *sheet) addPlan(p *components.Plan) {
	plan := p.Current()
	if p.Outcome() == htn.Impossible {
		s.add("plan", "impossible")
	}
	if plan == nil {
		return
	}
	s.add("plan", "began", p.Began(), "seconds", plan.Seconds(), "methods", plan.Methods())
	for i := range plan.Len() {
		step := plan.Step(i)
		var follows []int
		for j := range plan.Len() {
			if step.Follows(plan.Step(j)) {
				follows = append(follows, j)
			}
		}
		s.add(fmt.Sprint("step ", i), step.String(), stepWords[p.Progress(i)], struct {
			Agent          int
			Start, Seconds float64
			Lazy           bool
			Follows        []int
		}{step.Agent(), step.Start(), step.Seconds(), step.Lazy(), follows})
	}
}

func (s *sheet) addSquad(c *components.Squad) {
	members := slices.DeleteFunc(c.AppendMembers(nil), func(e noumiso.Entity) bool { return !s.AI.Agents().Alive(e) })
	slices.Sort(members) // who has which place is work in progress
	s.add("squad", progressWords[c.Progress()], members, *c)
	if f := c.Formation; !f.Equal(group.Formation{Shape: f.Shape, Spacing: f.Spacing, Chain: f.Chain}) {
		s.add("formation", "is the hook:", f.Equal(hook()))
	}
}
