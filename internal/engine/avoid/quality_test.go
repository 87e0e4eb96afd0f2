package avoid

import (
	"github.com/noumiso/noumiso/internal/testkit/crowdtrial"
	"github.com/noumiso/noumiso/nav"
)

// quality is how well a scene went. Jitter is how often a walker swerves by over 0.5 tiles a second and swerves
// back in the next step, per second of walking.
type quality struct {
	crowdtrial.Score
	jitter float64
}

// play runs the scene until everyone has arrived, or until the deadline.
func (s *scene) play() quality {
	w := crowdtrial.Workload{Grid: s.grid, Deadline: s.deadline}
	for _, goal := range s.goals {
		w.Goals = append(w.Goals, wide(goal))
	}
	c, last, swerve := NewStepper(s.grid, nil), make([]Vec, len(s.agents)), make([]Vec, len(s.agents))
	var swerves, walking int
	score := w.Play(float64(s.dt()), func() []crowdtrial.Disc { return discs(s.agents) }, func() {
		s.aim()
		c.Step(s.agents, s.dt())
		for i, a := range s.agents {
			change := a.Velocity.sub(last[i])
			swerves += count(change.dot(swerve[i]) < 0 && min(change.length(), swerve[i].length()) > 0.5)
			walking += count(a.Position.sub(s.goals[i]).length() > 0.5)
			last[i], swerve[i] = a.Velocity, change
		}
	})
	return quality{score, float64(swerves) / (float64(walking) * float64(s.dt()))}
}

func discs(agents []Agent) []crowdtrial.Disc {
	all := make([]crowdtrial.Disc, len(agents))
	for i, a := range agents {
		all[i] = crowdtrial.Disc{At: wide(a.Position), Radius: float64(a.Radius)}
	}
	return all
}

func deepest(agents []Agent) float64 { return crowdtrial.Deepest(discs(agents)) }

func deepestInWall(g *nav.Grid, agents []Agent) float64 {
	return crowdtrial.DeepestInWall(g, discs(agents))
}
