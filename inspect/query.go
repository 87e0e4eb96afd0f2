package inspect

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/noumiso/noumiso/geom"
	"github.com/noumiso/noumiso/planner/bt"
	"github.com/noumiso/noumiso/queries"
)

// report returns the query to show.
func (in *Inspector) report() *queries.Report { return cmp.Or(in.trial, in.watcher.Query()) }

// reportOnPage returns the last query that the page has fetched, which it keeps for as long as that is pointed at.
func (in *Inspector) reportOnPage() *queries.Report { return cmp.Or(in.recorder.sent, in.report()) }

// queryVersion is 0 if there is no query.
func (in *Inspector) queryVersion() int {
	if r := in.report(); r == nil {
		return 0
	} else if r != in.shown {
		in.shown, in.version = r, in.version+1
	}
	return in.version
}

type queryRequest struct {
	// To moves some Contexts, if it is not nil. Reset goes back to the agent's own query.
	Contexts []int
	To       *geom.Vec
	Reset    bool
}

func (in *Inspector) query(r queryRequest) (reply, error) {
	if r.Reset {
		in.trial = nil
	}
	if r.To != nil {
		in.trial = cmp.Or(in.watcher.Requery(in.reportOnPage(), *r.To, r.Contexts...), in.trial)
	}
	if in.report() == nil {
		return nil, errors.New("the agent has run no query")
	}
	in.recorder.sent = in.report()
	return queryReply{in.report(), in.queryVersion(), in.trial != nil}, nil
}

type queryReply struct {
	report  *queries.Report
	version int
	trial   bool
}

type queryState struct {
	Version, Units, Rays, Frames int
	Trial                        bool
	Title, Error                 string
	At                           bt.Position
	Asked                        float64
	ContextNames                 []string
	Steps                        []queries.StepReport
	Contexts                     []place
	Points                       []queryPoint
}

type queryPoint struct {
	At                        place
	Parts                     []float64
	Score                     float64
	Passed                    int
	Rejected, Chosen, Claimed bool
}

func (q queryReply) send(w http.ResponseWriter) {
	r := q.report
	s := queryState{Version: q.version, Units: r.Units, Rays: r.Rays, Frames: r.Frames, Trial: q.trial, Steps: r.Steps}
	s.Title, s.At, s.Asked, s.ContextNames = r.Title, r.At, r.Asked, r.ContextNames
	if r.Err != nil {
		s.Error = r.Err.Error()
	}
	for _, c := range r.Contexts {
		s.Contexts = append(s.Contexts, placeOf(c.At))
	}
	for _, p := range r.Points {
		s.Points = append(s.Points, queryPoint{placeOf(p.At), p.Parts, p.Score, p.Passed, p.Rejected, p.Chosen, p.Claimed})
	}
	asJSON[queryState]{s}.send(w)
}
