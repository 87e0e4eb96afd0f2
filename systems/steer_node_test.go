package systems_test

import (
	"math"
	"testing"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/nav/group"
	"github.com/noumiso/noumiso/planner/bt"
)

func (r *rig) steer(by group.Behaviour, distance float64) bt.Node {
	return noumiso.Steer(by, 1).WithKey("target", r.target).WithNumber("distance", distance)
}

// after returns an agent that steers by another, which walks north from the middle of the field at a speed.
func (r *rig) after(speed float64, nodes ...bt.Node) (e, other entity) {
	e, other = r.thinker(xy(30, 35), nodes...), r.Spawn(gamepad, xy(40, 35))
	r.target.Set(r.board(e), other)
	r.Get(other).Intent.Move = xy(0, -speed/4)
	return e, other
}

func TestSteeringByATarget(t *testing.T) {
	took := map[group.Behaviour]float64{}
	for _, by := range []group.Behaviour{group.Seeking, group.Pursuing} {
		r := newField(t)
		e, other := r.after(3, r.steer(by, 1.2))
		equal(t, "status", r.finish(e), bt.Success)
		near(t, by.String(), r.Position(e), r.Position(other), 1.3)
		took[by] = r.Now()
	}
	if took[group.Pursuing] > 0.9*took[group.Seeking] {
		t.Errorf("pursuit is no quicker: %v", took)
	}

	r := newField(t)
	e, other := r.after(0, r.steer(group.Fleeing, 15))
	equal(t, "fleeing", r.finish(e), bt.Success)
	near(t, "the one who fled", r.Position(e), xy(25, 35), 0.2)
	r.Remove(other)
	equal(t, "with the target gone", r.finish(e), bt.Failure)

	r = newField(t)
	e, other = r.after(2, r.steer(group.Following, 3))
	r.run(700)
	near(t, "the follower", r.Position(e), r.Position(other).Add(xy(0, 3)), 0.3)

	e = r.thinker(camp, noumiso.Steer(group.Arriving, 1).With("target", "15, 20"))
	r.run(300)
	near(t, "the one who arrived", r.Position(e), xy(15, 20), 0.01)
	_, err := r.defs.Tree("aimless", noumiso.Steer(group.Seeking, 1))
	mentions(t, err, `needs the port "target"`)
}

func TestBehavioursBlend(t *testing.T) {
	r := newField(t)
	seek := func(at string, weight float64) bt.Node {
		return noumiso.Steer(group.Seeking, weight).With("target", at)
	}
	blended := r.thinker(camp, bt.ParallelAll(seek("1e9, 20", 0.5), seek("10, -1e9", 0.25)))
	routed := r.thinker(xy(30, 20), bt.ParallelAll(noumiso.MoveTo(r.goal, 0).WithNumber("pace", 0.5), seek("30, -1e9", 0.25)))
	r.goal.Set(r.board(routed), xy(75, 20))
	r.run(60)
	near(t, "two behaviours", r.Position(blended), camp.Add(xy(2, -1)), 0.1)
	near(t, "a behaviour and a route", r.Position(routed), xy(32, 19), 0.1)
	r.Get(blended).TreeCursor.Run(nil)
	r.run(2)
	equal(t, "the move after an abort", r.Get(blended).Intent.Move, vec{})
}

func TestSteeringByNeighbours(t *testing.T) {
	herd := func(nodes func(*rig) bt.Node) (b band, size float64) {
		b = band{rig: newField(t)}
		tree, random := b.tree(nodes(b.rig)), bt.Rand(1)
		for i := range 16 {
			b.members = append(b.members, b.Spawn(kind{Tree: tree}, xy(float64(37+2*(i%4)), float64(17+2*(i/4)))))
			b.Agents().Face(b.members[i], xy(random.Float64()-0.5, random.Float64()-0.5))
		}
		b.run(240)
		_, box := b.box()
		return b, box.Len()
	}
	by := func(by group.Behaviour) func(*rig) bt.Node {
		return func(*rig) bt.Node { return noumiso.Steer(by, 1).WithNumber("distance", 5) }
	}
	_, standing := herd(by(group.Standing))
	_, gathered := herd(by(group.Gathering))
	_, separated := herd(by(group.Separating))
	if gathered > 0.7*standing || separated < 1.7*standing {
		t.Errorf("the herd is %.1f across, %.1f gathered and %.1f separated", standing, gathered, separated)
	}

	order := func(b band) float64 {
		var sum vec
		for _, e := range b.members {
			sum = sum.Add(b.Agents().Velocity(e))
		}
		return sum.Len() / 4 / 16
	}
	wanderers, _ := herd(by(group.Wandering))
	flock, _ := herd(func(r *rig) bt.Node {
		return bt.ParallelAll(by(group.Flocking)(r), noumiso.Steer(group.Wandering, 0.3))
	})
	if order(wanderers) > 0.5 || order(flock) < 0.9 {
		t.Errorf("wanderers are aligned by %.2f, and a flock by %.2f", order(wanderers), order(flock))
	}
}

func TestAvoidanceKeepsItsDistance(t *testing.T) {
	for _, weight := range []float64{0, 2} {
		r := newField(t)
		avoid := noumiso.Steer(group.Avoiding, weight).WithNumber("distance", 6)
		e, post := r.thinker(camp, bt.ParallelAll(noumiso.Steer(group.Seeking, 1).With("target", "70, 20"), avoid)), xy(20, 20.1)
		r.Spawn(kind{}, post)
		r.fill(40, 0, 1, 40, 0)
		nearest, farthest := math.Inf(1), 0.
		for range 900 {
			r.run(1)
			nearest, farthest = min(nearest, r.Position(e).Dist(post)), max(farthest, r.Position(e).X)
		}
		if nearest > 1.2 != (weight > 0) || farthest < 39 != (weight > 0) {
			t.Errorf("with a weight of %v it passed at %.2f, and went to x = %.2f", weight, nearest, farthest)
		}
	}
}
