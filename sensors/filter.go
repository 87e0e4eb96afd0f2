package sensors

import "cmp"

// Filter picks records. The zero value picks all, but for those of agents who have since changed sides: see Relation.
type Filter struct {
	// Senses are those that count. Zero means any.
	Senses Sense
	// Who is the agent that they must be of. Zero means anyone, or nobody.
	Who Entity
	// Within is the greatest age. Zero means any.
	Within float64
	// InView picks only those that the last look saw, and that are still there.
	InView bool
	// Alive picks only those of agents who are still there, and Sourceless only those of nobody.
	Alive, Sourceless bool
	// Relation picks by how the record's agent is regarded now, or was when it was sensed if it is gone. Only Anyone includes
	// records without a source. Zero skips an agent that has changed sides, unless the sense's Of includes the new relation,
	// or there is no Of and it is now Hostile.
	Relation Relation

	scene                 *Scene
	self                  Entity
	sight, touch, hearing Relation
}

// For returns the filter for the memory of an agent in a scene, which has some senses. A memory alone does not know who
// has gone or changed sides. Sensors.Recall and Actor.Recall do this themselves.
func (f Filter) For(scene *Scene, self Entity, sight *Sight, touch *Touch, hearing *Hearing) Filter {
	f.scene, f.self, f.sight, f.touch, f.hearing = scene, self, sight.Of, touch.Of, hearing.Of
	return f
}

// Picks reports whether the filter picks a record at a time.
func (f *Filter) Picks(r *Record, now float64) bool {
	return (f.Senses == 0 || f.Senses&r.Sense != 0) && (f.Who == 0 || f.Who == r.Who) &&
		(f.Within == 0 || r.Age(now) <= f.Within) && (r.InView || !f.InView) && f.picksAgent(r)
}

func (f *Filter) picksAgent(r *Record) bool {
	if r.Who == 0 || f.Sourceless {
		return r.Who == 0 && !f.Alive && cmp.Or(f.Relation, Anyone) == Anyone
	}
	relation := r.relation
	if f.scene != nil {
		relation = cmp.Or(f.scene.relation(f.self, r.Who), relation)
	}
	switch {
	case (f.Alive || f.InView) && f.scene != nil && !f.scene.has(r.Who):
		return false
	case f.Relation != 0:
		return f.Relation&cmp.Or(relation, Anyone) != 0
	case relation == r.relation:
		return true
	case r.Sense == Seen:
		return cmp.Or(f.sight, Hostile)&relation != 0
	case r.relation == 0: // nothing is known to have changed
		return true
	case r.Sense == Touched:
		return cmp.Or(f.touch, Hostile)&relation != 0
	case r.Sense == Heard:
		return cmp.Or(f.hearing, Hostile)&relation != 0
	}
	return relation == Hostile
}
