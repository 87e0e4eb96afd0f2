package savetest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/planner/bt"
)

type entry struct {
	who  noumiso.Entity
	text string
}

func codeEntries(c *noumiso.Coder, list []entry) []entry {
	n := c.Len(len(list))
	list = slices.Grow(list, n)[:n]
	for i := range list {
		who, text := uint64(list[i].who), []byte(list[i].text)
		c.Word(&who)
		c.Blob(&text)
		list[i] = entry{noumiso.Entity(who), string(text)}
	}
	return list
}

// cast is kept state: the names of agents.
type cast []entry

func (l *cast) Code(c *noumiso.Coder) { *l = codeEntries(c, *l) }

func (l *cast) entity(name string) noumiso.Entity {
	for _, e := range *l {
		if e.text == name {
			return e.who
		}
	}
	return 0
}

// name returns "" for an agent that has none.
func (l *cast) name(who noumiso.Entity) string {
	for _, e := range *l {
		if e.who == who {
			return e.text
		}
	}
	return ""
}

// journal is kept state: what has happened. Entries of nobody are only counted, since their order may vary.
type journal []entry

func (j *journal) Code(c *noumiso.Coder) { *j = codeEntries(c, *j) }

func (g *Game) journalLines() (lines []string) {
	notes, counts := map[noumiso.Entity][]string{}, map[string]int{}
	for _, e := range g.journal {
		if e.who == 0 {
			counts[e.text]++
		} else {
			notes[e.who] = append(notes[e.who], e.text)
		}
	}
	for who, texts := range notes {
		lines = append(lines, fmt.Sprintf("%s notes: %s", g.name(who), strings.Join(texts, ", ")))
	}
	for text, n := range counts {
		lines = append(lines, fmt.Sprintf("count of %s: %d", text, n))
	}
	return lines
}

// note adds to an agent's journal. A parallel-safe node may call it.
func (g *Game) note(a *noumiso.Actor, text string) {
	if g.timed {
		text = fmt.Sprintf("%s@%d", text, int(a.Now()))
	}
	g.write(a, entry{a.Entity(), text})
}

func (g *Game) write(a *noumiso.Actor, e entry) {
	a.Later(func(*noumiso.Actor) { g.journal = append(g.journal, e) })
}

// defineNotes defines the tasks that write the journal:
//
//   - Note notes its text, and Count counts it.
//   - Work notes "+text", sleeps for its seconds, and notes "-text"; or "!text" if it is aborted.
//   - End notes "end", and never ends.
func (g *Game) defineNotes() {
	instant := func(name string, do func(a *noumiso.Actor, text string)) {
		noumiso.DefineTask(g.Defs, name, func(p *bt.Ports) noumiso.Task[struct{}] {
			text := p.Text("text", "", "What to write.")
			return noumiso.Task[struct{}]{Start: func(a *noumiso.Actor, _ *struct{}) bt.Status {
				do(a, text)
				return bt.Success
			}}
		}, bt.ParallelSafe())
	}
	instant("Note", g.note)
	instant("Count", func(a *noumiso.Actor, text string) { g.write(a, entry{0, text}) })
	noumiso.DefineTask(g.Defs, "Work", g.work, bt.ParallelSafe())
	noumiso.DefineTask(g.Defs, "End", func(*bt.Ports) noumiso.Task[bool] {
		return noumiso.Task[bool]{Tick: func(a *noumiso.Actor, noted *bool) bt.Status {
			if !*noted {
				g.note(a, "end")
			}
			*noted = true
			a.Sleep(3600)
			return bt.Running
		}}
	}, bt.ParallelSafe())
}

func (g *Game) work(p *bt.Ports) noumiso.Task[float64] {
	text, seconds := p.Text("text", "", "What to write."), p.Number("seconds", "1", "How long it takes.")
	tick := func(a *noumiso.Actor, until *float64) bt.Status {
		if left := *until - a.Now(); left > 0.002 {
			a.Sleep(left)
			return bt.Running
		}
		return bt.Success
	}
	return noumiso.Task[float64]{
		Start: func(a *noumiso.Actor, until *float64) bt.Status {
			g.note(a, "+"+text)
			*until = a.Now() + seconds.Get(a.Blackboard())
			return tick(a, until)
		},
		Tick:   tick,
		Finish: func(a *noumiso.Actor, _ *float64, _ bt.Status) { g.note(a, "-"+text) },
		Abort:  func(a *noumiso.Actor, _ *float64) { g.note(a, "!"+text) },
	}
}

func (g *Game) noted(who noumiso.Entity) bool {
	return slices.ContainsFunc(g.journal, func(e entry) bool { return e.who == who })
}
