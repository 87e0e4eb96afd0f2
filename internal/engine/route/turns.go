package route

import (
	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/internal/engine/passage"
	"github.com/noumiso/noumiso/internal/engine/stream"
	"github.com/noumiso/noumiso/nav"
)

// traceAhead gives the way that the walker is really taking, and reports whether it has one.
func (r *Route) traceAhead(o *outlook, n *ground, w *Walker, tiles int) bool {
	if !r.riding {
		return r.foresee(o, n, w.Field, tiles)
	}
	o.begin(n.at, tiles)
	o.traceStream(w.Traffic.Streams.Get(r.stream), n)
	return true
}

// takeTurns has the walker heed the signal of a passage on its way.
func (r *Route) takeTurns(n *ground, w *Walker, speed float64) {
	verdict, to, interval := passage.Unconcerned, geom.Vec{}, min(r.timer, passage.Heeded)
	if sight := w.Traffic.Signals.Sight(w.Weight.Layers, n.at); sight > 0 && n.radius > 0 {
		verdict, to = r.heed(n, w, sight, max(float64(interval), w.Step))
	}
	r.verdict = verdict
	if verdict == passage.Unconcerned {
		if !w.Queueing {
			return
		}
		if _, ok := r.findPassage(n, w); ok {
			w.Needs |= NeedsSignal
		}
		return
	}
	r.timer = interval
	if verdict == passage.MakeRoom && (!n.slides(n.at, to, 0) || strands(n.layer, n.at, to)) {
		verdict = passage.Wait
	}
	if verdict == passage.Funnel && n.grazes(n.at, to) && !strands(n.layer, n.at, to) || verdict == passage.MakeRoom {
		r.lead(to, n, speed, passage.Heeded)
	}
	if verdict >= passage.Wait {
		r.waiting, r.veering, r.stalled = verdict == passage.Wait, false, 0
	}
}

func (r *Route) heed(n *ground, w *Walker, sight int, interval float64) (passage.Verdict, geom.Vec) {
	var o outlook
	if !r.traceAhead(&o, n, w, sight) {
		return passage.Unconcerned, geom.Vec{}
	}
	return w.Traffic.Signals.Heed(w.Weight.Layers, passage.Walker{
		Way: o.all(), Radius: n.radius, Lag: w.Lag, RightOfWay: w.Weight.RightOfWay, Through: r.verdict == passage.Through, Interval: interval,
	})
}

// findPassage returns the narrow place ahead of a walker that has long been held up by others or driven far back, or that comes to it with a crowd.
func (r *Route) findPassage(n *ground, w *Walker) (request passage.Request, ok bool) {
	const sight, slowed, pushedBack = 4, 0.1, 2
	crowded := r.riding && w.Lag > slowed && w.Traffic.Streams.Get(r.stream).Scope == stream.Shared
	if !crowded && r.strikes == 0 && (!w.Retreating || r.gained > -pushedBack) || n.afield(n.at) {
		return request, false
	}
	var o outlook
	if !r.traceAhead(&o, n, w, sight) {
		return request, false
	}
	return passage.Narrowest(n.grid.Layer(nav.Mover{Class: w.Class}), o.all(), n.radius, crowded)
}

// AskForSignal answers [NeedsSignal].
func (r *Route) AskForSignal(g *nav.Grid, w *Walker) {
	if r.progress != nav.Moving || w.Traffic.Signals.Busy() {
		return
	}
	var n ground
	n.survey(g, w, &r.order)
	if request, ok := r.findPassage(&n, w); ok {
		request.Layers, request.Speed = w.Weight.Layers, w.Speed/g.TileSize()*float64(r.pace)
		w.Traffic.Signals.Ask(request)
	}
}
