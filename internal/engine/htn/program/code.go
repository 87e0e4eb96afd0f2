package program

import (
	"errors"
	"slices"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/wire"
)

// ErrDamaged is the error for saved state that no run could have left.
var ErrDamaged = errors.New("a saved plan does not fit its domain")

// Code saves or restores which version of which domain p is, and reports whether there was one.
// It restores nil if that version is gone.
func Code(c *wire.Coder, p **Program, domains []*Domain) (saved bool) {
	var fingerprint uint64
	saved = *p != nil
	if saved {
		fingerprint = (*p).Fingerprint
	}
	c.Bool(&saved)
	if saved {
		c.Word(&fingerprint)
	}
	if c.Reading() {
		*p = nil
		for i := 0; saved && i < len(domains) && *p == nil; i++ {
			*p = domains[i].Version(fingerprint)
		}
	}
	return saved
}

// Fits reports whether saved words are a frame of a task, or of one of its methods if that is not -1.
func (p *Program) Fits(task, method int32, frame []uint64) bool {
	if task < 0 || int(task) >= len(p.Tasks) || method < -1 || int(method) >= len(p.Tasks[task].Methods) {
		return false
	}
	misfit := func(v Variable) bool {
		return v.Objects != nil && (frame[v.Word] >= uint64(len(p.Objects)) || v.Objects.Rank[frame[v.Word]] < 0)
	}
	t := &p.Tasks[task]
	if method < 0 {
		return len(frame) == int(t.Words) && !slices.ContainsFunc(t.Params, misfit)
	}
	m := &t.Methods[method]
	return len(frame) == int(m.Words) && !slices.ContainsFunc(t.Params, misfit) && !slices.ContainsFunc(m.Chosen, misfit)
}

// ObjectWord is the type that an outline gives to a word that holds an object.
const ObjectWord = "object"

// Outline returns the names by which lasting state refers to the program.
func (p *Program) Outline() saved.Domain {
	d := saved.Domain{Name: p.Domain.name, Fingerprint: p.Fingerprint}
	for _, o := range p.Objects {
		d.Objects = append(d.Objects, o.Text)
	}
	for _, t := range p.Tasks {
		task := saved.Task{Name: t.Name, Params: wordTypes(t.Params)}
		for _, m := range t.Methods {
			method := saved.Method{Name: m.Name, Vars: wordTypes(m.Chosen)}
			for _, s := range m.Subtasks {
				method.Subtasks = append(method.Subtasks, p.Tasks[s.Task].Name)
			}
			task.Methods = append(task.Methods, method)
		}
		d.Tasks = append(d.Tasks, task)
	}
	return d
}

func wordTypes(variables []Variable) (types []string) {
	for _, v := range variables {
		if v.Objects != nil {
			types = append(types, ObjectWord)
		} else {
			types = append(types, slices.Repeat([]string{v.Type.String()}, int(v.Words()))...)
		}
	}
	return types
}
