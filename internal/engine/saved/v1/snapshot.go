package v1

import (
	"errors"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/entity"
)

// Snapshot is a file that has been read, but for the parts that only the game can interpret.
type Snapshot struct {
	// State lacks its Trees and Kept, and each agent's Thinking.
	State saved.State

	trees   []listing
	cursors []*cursor // by agent
	kept    []listing
	tail    []byte // the kept states, with no lengths
	keys    []place
}

// listing is a name, and a number for its shape.
type listing struct {
	name  string
	shape uint64
}

// decoder reads one snapshot.
type decoder struct {
	reader
	*Snapshot
	objects      map[uint64]string // by the hash of the name
	jobs         int
	pages, lists int // of a board, beyond its first page
	shares       bool
	held         plane
	stationed    map[entity.ID]bool
}

var counterNames = strings.Fields(`Looks Sightings LookUnits LooksPutOff Stimuli Deliveries StimuliDropped Noises NoisesHeard
	Ticks Aborts QueriesAsked Queries QueryRays Orders Paths Arrivals Stuck NoPath Leaps Plans Replans Flows Reroutes Marches Boardings`)

// ReadSnapshot reads the body of a snapshot file.
func ReadSnapshot(body []byte) (*Snapshot, error) {
	r := &reader{rest: body}
	catalogue, data := r.blob(), r.blob()
	if r.err != nil {
		return nil, r.err
	}
	return decode(catalogue, data)
}

func decode(catalogue, data []byte) (*Snapshot, error) {
	d := &decoder{reader: reader{rest: catalogue}, Snapshot: new(Snapshot), objects: map[uint64]string{}, stationed: map[entity.ID]bool{}}
	d.catalogue()
	if d.err == nil {
		d.rest = data
		d.state()
	}
	if d.err != nil {
		return nil, d.err
	}
	return d.Snapshot, d.State.Check()
}

func (d *decoder) listings() []listing {
	return list(&d.reader, func() listing { return listing{string(d.blob()), d.uint()} })
}

func (d *decoder) catalogue() {
	d.placeKeys(d.listings())
	d.trees = d.listings()
	for _, o := range d.listings() {
		d.objects[xxhash.Sum64String(o.name)] = o.name
	}
	for _, sense := range d.listings() {
		d.State.Senses = append(d.State.Senses, sense.name)
	}
	d.kept, d.jobs = d.listings(), d.int()
	d.State.Map = saved.Map{Width: d.int(), Height: d.int(), TileSize: d.float(), Origin: d.vec(), FourWay: d.bool()}
	d.need(d.State.Map.Check() == nil)
}

func (d *decoder) state() {
	s := &d.State
	s.Seed = d.uint()
	d.int() // the number of slots
	s.Agents = list(&d.reader, func() saved.Agent { return saved.Agent{ID: d.entity(), Parts: uint32(d.int())} })
	s.Frame, s.Seconds, s.Step, s.Unseen = d.int(), d.float(), d.float(), d.float()
	for _, name := range counterNames {
		s.Counters = append(s.Counters, saved.Counter{Name: name, Value: d.int()})
	}
	s.Serial = d.uint()
	limbo := list(&d.reader, d.int)
	s.Free = append(list(&d.reader, d.int), limbo...)
	d.agents()
	for team := 0; d.shares && team <= saved.WorldStore; team++ {
		if d.bool() {
			s.Stores = append(s.Stores, saved.Store{Team: team, Values: d.board().Values})
		}
	}
	d.grid()
	seated := d.skipScheduler()
	s.Focus = list(&d.reader, d.vec)
	d.senses()
	d.skipQueries(seated.queries)
	for range seated.searches {
		d.skipSeat()
	}
	d.skipFields()
	d.holds()
	d.skipPlanners(seated.plans)
	d.skipSquadJobs(seated.squads)
	d.each(d.attacker)
	d.tail = d.rest
}

func (d *decoder) senses() {
	d.State.Relations = list(&d.reader, func() saved.Relation {
		pair := d.int()
		return saved.Relation{Team: uint8(pair >> 8), Other: uint8(pair), Relation: uint8(d.int())}
	})
	d.int() // whose turn it is to look
	d.State.Stimuli = list(&d.reader, func() saved.Stimulus {
		s := saved.Stimulus{Sense: uint32(d.int()), Source: d.entity(), Target: d.entity(), Teller: d.entity()}
		d.floats(&s.Position.X, &s.Position.Y, &s.Velocity.X, &s.Velocity.Y, &s.Radius, &s.Strength, &s.Importance, &s.Delay)
		s.Due = d.time()
		return s
	})
}

// KeptNames returns the names of the game's own states.
func (s *Snapshot) KeptNames() (names []string) {
	for _, k := range s.kept {
		names = append(names, k.name)
	}
	return names
}

// Game is what the running game must tell, since a file names its trees and kept states but does not describe them.
type Game struct {
	// Trees are all the versions of all its trees, each tree's newest first.
	Trees []saved.Compiled
	// KeptSize returns how many of some bytes a kept state takes for itself. It is given an index in KeptNames.
	KeptSize func(index int, data []byte) (int, error)
}

// Complete returns the whole lasting state. It does not change the snapshot.
func (s *Snapshot) Complete(g Game) (*saved.State, error) {
	state, tail := s.State, s.tail
	for i, k := range s.kept {
		size, err := g.KeptSize(i, tail)
		if err != nil {
			return nil, err
		}
		state.Kept, tail = append(state.Kept, saved.Kept{Name: k.name, Data: tail[:size]}), tail[size:]
	}
	if len(tail) > 0 {
		return nil, errors.New("the snapshot has bytes left over: a kept state has read fewer than it wrote")
	}
	trees := newForest(s, g.Trees)
	state.Agents = slices.Clone(state.Agents)
	for i, c := range s.cursors {
		if c != nil {
			state.Agents[i].Thinking = trees.thinking(c)
		}
	}
	state.Trees = trees.listed
	return &state, nil
}
