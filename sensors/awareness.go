package sensors

import (
	"cmp"
	"slices"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/wire"
)

// glimpse is how aware a viewer is of one agent.
type glimpse struct {
	who    Entity
	at     geom.Vec
	level  float64
	inView bool
}

func (g *glimpse) code(c *wire.Coder) {
	wire.Int(c, &g.who)
	c.Vec(&g.at)
	c.Float(&g.level)
	c.Bool(&g.inView)
}

// Awareness returns how near the viewer is to having noticed an agent, from 0 to 1, as of its last look.
func (m *Memory) Awareness(who Entity) float64 {
	if g := m.findGlimpse(who); g != nil {
		return g.level
	}
	if m.sees(who) {
		return 1
	}
	return 0
}

// Suspicion returns the highest [Memory.Awareness] of anyone, and where that agent was last glimpsed.
func (m *memoryMachinery) Suspicion() (level float64, at geom.Vec) {
	if r := m.Focus(); r != nil {
		return 1, r.Position
	}
	for _, g := range (*Memory)(m).pending().glimpses {
		if g.level > level {
			level, at = g.level, g.at
		}
	}
	return level, at
}

func (m *Memory) dropGlimpses() {
	if m.slow != nil {
		m.slow.glimpses, m.slow.looked = m.slow.glimpses[:0], 0
	}
}

func (m *Memory) sees(who Entity) bool { return m.findInView(who) != nil }

func (m *Memory) findGlimpse(who Entity) *glimpse {
	for i := range m.pending().glimpses {
		if m.slow.glimpses[i].who == who {
			return &m.slow.glimpses[i]
		}
	}
	return nil
}

// heed builds awareness of those in plain view, lets that of the others fade, and returns those who are noticed.
func (s *Scanner) heed(m *Memory, v *view, seen []candidate) []candidate {
	elapsed, fade := s.scene.now-m.slow.looked, v.Fade
	if !(fade > 0) {
		fade = v.Notice
	}
	kept := m.slow.glimpses[:0]
	for _, g := range m.slow.glimpses {
		if s.indexOf(g.who) < 0 {
			g.inView, g.level = false, g.level-elapsed/fade
			if !(g.level > 0) {
				continue
			}
		}
		kept = append(kept, g)
	}
	m.slow.glimpses = slices.Grow(kept, max(min(m.backlog(), usualBacklog)-len(kept), 0))

	noticed := seen[:0]
	for _, c := range seen {
		g := m.findGlimpse(c.Who)
		if g == nil {
			g = s.addGlimpse(m, c.Who)
		}
		at, p := c.At, s.scene.profile(c.Who)
		if s.scene.wide(&p) {
			at, _, _ = s.scene.shown(v, at, &p, v.rangeFor(m, c.Who))
		}
		// Only the time between two looks that both saw it counts, so nobody is noticed too soon.
		if clarity, near := v.clarity(at, p.Stealth); near || m.sees(c.Who) {
			g.level = 1
		} else if g.inView {
			g.level = min(g.level+float64(clarity*elapsed)/v.Notice, 1)
		}
		g.at, g.inView = s.scene.places[c.Who.Slot()], true
		if g.level == 1 {
			noticed = append(noticed, c)
		}
	}
	return noticed
}

// addGlimpse may drop the faintest of those out of view.
func (s *Scanner) addGlimpse(m *Memory, who Entity) *glimpse {
	if len(m.slow.glimpses) < m.backlog() {
		m.slow.glimpses = append(m.slow.glimpses, glimpse{who: who})
		return &m.slow.glimpses[len(m.slow.glimpses)-1]
	}
	var faintest *glimpse
	for i := range m.slow.glimpses {
		if g := &m.slow.glimpses[i]; s.indexOf(g.who) < 0 && g.level <= cmp.Or(faintest, g).level {
			faintest = g
		}
	}
	*faintest = glimpse{who: who}
	return faintest
}
