package economy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
	"github.com/noumiso/noumiso/planner/blackboard"
	"github.com/noumiso/noumiso/planner/htn"
	"github.com/noumiso/noumiso/planner/strategy"
)

// Game is what a manager needs of one side of a game.
type Game interface {
	// Funds returns how much of a resource is not yet spoken for, and how much comes in each second.
	Funds(resource int) (stock, income float64)
	// Room returns the housing that will be free once all that has been started is done.
	Room() int
	// Count returns how many there are of a kind, and how many of those could make something or soon will.
	// Both include what has been started.
	Count(strategy.Kind) (have, free int)
	// Make starts an item that there is money for.
	Make(strategy.Kind) Answer
}

// Answer is how a game takes a call to make something.
type Answer uint8

// The answers.
const (
	Started Answer = iota
	// Later means that something which it needs is still on its way.
	Later
	// Refused means that it cannot be made, as when there is no site. See [Manager.Block].
	Refused
)

// String returns its name in lower case.
func (a Answer) String() string {
	return [...]string{"started", "later", "refused", "invalid"}[min(a, Refused+1)]
}

// Policy says how a manager spends. A zero field means its default.
type Policy struct {
	// Calm and Alarmed are the army's share of spending at a threat of 0 and of 1: by default 0.25 and 1.
	Calm, Alarmed float64
	// Slack is how much housing to keep free, 3 by default.
	Slack int
	// Interval is the seconds between plans, 1 by default.
	Interval float64
}

const (
	halfLife = 60 // of past spending, in seconds
	retry    = 20 // seconds until a blocked kind is tried again
)

// Manager plans one side's spending, and starts what is due.
type Manager struct {
	catalogue *Catalogue
	policy    Policy
	game      Game

	want     []int
	blocked  []float64 // until when
	threat   float64
	spent    [2]float64 // lately, by purpose
	planned  float64    // when the last plan was begun
	short    int        // the resource that the plan waits for, or -1
	dryUntil float64    // until when short stays one that has no income
	planner  htn.Planner

	board blackboard.Board
}

// NewManager returns a manager that wants nothing yet.
func NewManager(c *Catalogue, game Game, p Policy) (*Manager, error) {
	p = Policy{cmp.Or(p.Calm, 0.25), cmp.Or(p.Alarmed, 1), cmp.Or(p.Slack, 3), cmp.Or(p.Interval, 1)}
	if c == nil || game == nil {
		return nil, errors.New("economy: a manager needs a catalogue and a game")
	}
	if !(min(p.Calm, p.Alarmed, p.Interval) > 0 && max(p.Calm, p.Alarmed) <= 1) || p.Slack < 0 {
		return nil, fmt.Errorf("economy: the policy is %+v, but its shares must be 0 to 1, and nothing negative", p)
	}
	n := len(c.items)
	m := &Manager{catalogue: c, policy: p, game: game, want: make([]int, n), blocked: make([]float64, n), planned: math.Inf(-1), short: -1}
	c.schema.Link(&m.board)
	return m, nil
}

// Want sets how many of a kind to have. Of each purpose, the kind with the least of what is wanted comes first, so the
// numbers also set an army's mix. Makers, needs and housing follow by themselves.
func (m *Manager) Want(kind strategy.Kind, count int) { m.want[m.known(kind)] = max(count, 0) }

func (m *Manager) known(kind strategy.Kind) strategy.Kind {
	if kind < 0 || int(kind) >= len(m.want) {
		panic(fmt.Sprintf("economy: the catalogue has the kinds 0 to %d, and no %d", len(m.want)-1, kind))
	}
	return kind
}

// Wanted returns how many of a kind are wanted.
func (m *Manager) Wanted(kind strategy.Kind) int { return m.want[m.known(kind)] }

// SetThreat moves the army's share of spending between those of the policy. It is held to 0 to 1, and NaN is 0.
func (m *Manager) SetThreat(threat float64) {
	m.threat = 0
	if threat > 0 {
		m.threat = min(threat, 1)
	}
}

// Block has plans do without making a kind for the next 20 seconds, as when a search for its site has failed.
func (m *Manager) Block(kind strategy.Kind, now float64) { m.blocked[m.known(kind)] = now + retry }

// Short returns the resource that the last plan is waiting for, if any.
func (m *Manager) Short() (resource int, ok bool) { return m.short, m.short >= 0 }

// Work plans for about grant work units, if a plan is due or under way, and returns how many it has spent.
// Once it has a plan, it starts the steps that come before the first wait for money.
func (m *Manager) Work(now float64, grant int) (spent int) {
	if m.planner.Outcome() != htn.Searching {
		if now < m.planned+m.policy.Interval || grant <= 0 {
			return 0
		}
		spent = m.begin(now)
	}
	spent += m.planner.Work(grant - spent)
	if m.planner.Outcome() == htn.Found {
		spent += m.follow(now)
	}
	return spent
}

func (m *Manager) begin(now float64) (units int) {
	kept := geom.Exp(-math.Ln2 * min((now-m.planned)/halfLife, 64))
	m.spent, m.planned = [2]float64{m.spent[Economy] * kept, m.spent[Army] * kept}, now
	k, b := &m.catalogue.keys, &m.board
	for r := range k.stock {
		stock, income := m.game.Funds(r)
		k.stock[r].Set(b, stock)
		k.income[r].Set(b, income)
	}
	for kind, want := range m.want {
		have, free := m.game.Count(strategy.Kind(kind))
		k.have[kind].Set(b, float64(have))
		k.free[kind].Set(b, float64(free))
		k.want[kind].Set(b, float64(want))
		k.blocked[kind].Set(b, max(m.blocked[kind]-now, 0))
		if m.surplus(strategy.Kind(kind)) {
			k.blocked[kind].Set(b, 1)
		}
	}
	share := m.policy.Calm + float64(m.threat*(m.policy.Alarmed-m.policy.Calm))
	k.share.Set(b, share)
	k.lead.Set(b, float64(m.spent[Army]*(1-share))-float64(m.spent[Economy]*share))
	k.room.Set(b, float64(m.game.Room()))
	k.slack.Set(b, float64(m.policy.Slack))
	k.left.Set(b, horizon)
	m.planner.Begin(htn.Request{Domain: m.catalogue.domain, Board: b})
	return 20 + 10*len(m.want)
}

// follow starts the plan's steps. The money for one that must wait is kept for it, as the plan has counted it spent.
// One that waits for a resource with no income is blocked, so that it does not hold up the rest for good.
func (m *Manager) follow(now float64) (units int) {
	plan, items := m.planner.Plan(), m.catalogue.items
	waits, dry := false, false
	if now >= m.dryUntil || m.earns(m.short) {
		m.short = -1
	}
	for i := range plan.Len() {
		switch n := slices.Index(m.catalogue.steps, plan.Step(i).Task()); {
		case n >= len(items):
			if !dry && !m.earns(n-len(items)) {
				m.short, m.dryUntil, dry = n-len(items), now+retry, true
			} else if m.short < 0 {
				m.short = n - len(items)
			}
			waits = true
		case n >= 0 && waits:
			if dry {
				m.Block(strategy.Kind(n), now)
			}
			return units + plan.Len()
		case n >= 0 && !m.surplus(strategy.Kind(n)): // the plan may have several
			units += 20
			switch m.game.Make(strategy.Kind(n)) {
			case Started:
				m.spent[items[n].Purpose] += items[n].price()
			case Refused:
				m.Block(strategy.Kind(n), now)
			case Later:
			}
		}
	}
	return units + plan.Len()
}

// surplus reports whether one more of a maker would only be multiplying it, to make fewer than two of what is wanted.
func (m *Manager) surplus(maker strategy.Kind) bool {
	items := m.catalogue.items
	if !items[maker].Multiply || items[maker].Room > 0 && m.game.Room() < m.policy.Slack {
		return false
	}
	backlog, longest := 0., 0. // in seconds of one maker's time
	for kind := range items {
		if it := &items[kind]; it.Maker == maker {
			if have, _ := m.game.Count(strategy.Kind(kind)); have < m.want[kind] {
				backlog, longest = backlog+float64(float64(m.want[kind]-have)*it.Seconds), max(longest, it.Seconds)
			}
		}
	}
	makers, _ := m.game.Count(maker)
	return makers >= max(m.want[maker], 1) && backlog <= float64(makers)*(items[maker].Seconds+float64(2*longest))
}

func (m *Manager) earns(resource int) bool {
	if resource < 0 {
		return false
	}
	_, income := m.game.Funds(resource)
	return income > 0
}

// Explain lists what the last plan is to make, in order, and why.
func (m *Manager) Explain() (entries []strategy.Entry) {
	plan, items, waits := m.planner.Plan(), m.catalogue.items, ""
	for i := 0; plan != nil && i < plan.Len(); i++ {
		if n := slices.Index(m.catalogue.steps, plan.Step(i).Task()); n >= len(items) {
			waits = " It is being saved for."
		} else if n >= 0 {
			entries = append(entries, strategy.Entry{What: items[n].Name, Why: m.purpose(strategy.Kind(n)) + waits})
		}
	}
	return entries
}

// purpose says why a plan has a kind.
func (m *Manager) purpose(kind strategy.Kind) string {
	items := m.catalogue.items
	if have, _ := m.game.Count(kind); have < m.want[kind] {
		return fmt.Sprintf("It has %d, and wants %d.", have, m.want[kind])
	}
	if items[kind].Room > 0 {
		return fmt.Sprintf("There is housing for only %d more.", max(m.game.Room(), 0))
	}
	for other, it := range items {
		if have, _ := m.game.Count(strategy.Kind(other)); have < m.want[other] && (it.Maker == kind || slices.Contains(it.Needs, kind)) {
			return fmt.Sprintf("It is needed for the %s.", it.Name)
		}
	}
	return "It leads to something that is wanted."
}

// String lists the last plan, as "house, gather, worker".
func (m *Manager) String() string {
	plan, items := m.planner.Plan(), m.catalogue.items
	if plan == nil {
		return m.planner.Outcome().String()
	}
	var names []string
	for i := range plan.Len() {
		if n := slices.Index(m.catalogue.steps, plan.Step(i).Task()); n >= len(items) {
			names = append(names, "gather")
		} else if n >= 0 {
			names = append(names, items[n].Name)
		}
	}
	return strings.Join(names, ", ")
}

// Code saves or restores the manager, even in mid-plan.
func (m *Manager) Code(c *wire.Coder) {
	for kind := range m.want {
		c.Int(&m.want[kind])
		c.Float(&m.blocked[kind])
	}
	for _, p := range [...]*float64{&m.threat, &m.spent[Economy], &m.spent[Army], &m.planned, &m.dryUntil} {
		c.Float(p)
	}
	c.Int(&m.short)
	m.short = min(m.short, m.catalogue.resources-1)
	m.planner.Code(c, []*htn.Domain{m.catalogue.domain})
}
