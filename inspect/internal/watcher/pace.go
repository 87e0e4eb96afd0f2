package watcher

// maxSpeed is the most that [Watcher.SetSpeed] takes.
const maxSpeed = 16

type pacing struct {
	paused, closed bool
	driven         bool // Pace is running the game
	steps          int
	speed, credit  float64
	breaks         map[string]bool
	hit            string
}

// Pause stops the AI, or lets it go on. The rest of the game runs on, unless it is run by [Watcher.Pace].
func (w *Watcher) Pause(paused bool) { w.paused, w.steps, w.hit = paused, 0, "" }

// Paused reports whether the AI is paused, and if that was by a breakpoint, the ID of its node.
func (w *Watcher) Paused() (paused bool, breakpoint string) { return w.paused, w.hit }

// Idle reports whether the game has paused itself, so that no frames run whatever the watcher says.
func (w *Watcher) Idle() bool { return w.idle }

// Step pauses, and lets one more frame run.
func (w *Watcher) Step() { w.paused, w.steps, w.hit = true, w.steps+1, "" }

// SetSpeed sets how fast the AI runs, from 1/maxSpeed to maxSpeed. Below 1 it sits out some frames, which changes no
// result. Above 1 it scales time, which does, unless the game is run by [Watcher.Pace].
func (w *Watcher) SetSpeed(speed float64) {
	if speed > 0 {
		w.speed = max(1./maxSpeed, min(speed, maxSpeed))
	}
}

// Speed returns what SetSpeed has set.
func (w *Watcher) Speed() float64 { return w.speed }

// Break sets or clears a breakpoint, by the ID of a [Node]. The AI pauses after a frame in which the watched agent
// begins that node.
func (w *Watcher) Break(id string, on bool) {
	delete(w.breaks, id)
	if on {
		w.breaks[id] = true
	}
}

// Breaks reports whether a node has a breakpoint.
func (w *Watcher) Breaks(id string) bool { return w.breaks[id] }

// Pace calls a whole game's update as often as the pause and the speed allow.
func (w *Watcher) Pace(update func()) {
	n := 1
	if !w.closed {
		n = w.due()
	}
	if n == 0 && w.between != nil {
		w.noticeRemoval()
		w.between()
	}
	w.driven = true
	defer func() { w.driven = false }()
	defer w.rescue()
	for i := 0; i < n && (i == 0 || !w.paused); i++ {
		update()
	}
}

// due returns how many frames to run now.
func (p *pacing) due() (n int) {
	if p.paused {
		n = min(p.steps, 1)
		p.steps -= n
		return n
	}
	p.credit += p.speed
	n = int(p.credit)
	p.credit -= float64(n)
	return n
}

func (p *pacing) pace() float64 {
	switch {
	case p.driven:
		return 1
	case p.speed > 1 && !p.paused:
		return p.speed
	}
	return float64(p.due())
}
