package avoid

import "github.com/noumiso/noumiso/internal/engine/spatial"

// In a sparse step most agents keep their velocities, and most of those are near nobody who chooses one. So only the bodies
// of those whose turn it is are read at first, and then those that they may see.

// readTakers reads those whose turn it is, and notes where they are and how far they look.
func (v *view) readTakers(_, lo, hi int) {
	for _, i := range v.Index.Used[lo:hi] {
		r := row{Row: v.Index.Rows[i]}
		v.gatherTurns(&r)
		var room [batchRanks]uint32
		for lo := r.Lo; lo < r.Hi; lo += batchRanks {
			ranks := v.pick(&room, lo, r.Hi, turnMask, Rests, false)
			v.read(&r, ranks)
			for _, rank := range ranks {
				b, turn := &v.bodies[rank], v.turns[rank]
				r.active.Set(v.Index.Cell(b.at.X), uint64(count(turn&takesLane != 0)))
				r.reach = max(r.reach, b.farthestLook(v.timings[turn&turnMask].dt))
			}
		}
		v.rows[i] = r
	}
}

func (v *view) gatherTurns(r *row) {
	turns := v.turns[r.Lo:r.Hi]
	for k, e := range v.Index.Entries[r.Lo:r.Hi] {
		turns[k] = v.Turn[e.Slot] & turnMask
	}
}

// farthestLook bounds how far from an agent's centre the rim of one that it heeds can be. See begin.
func (b *body) farthestLook(dt float32) float32 {
	speed := b.speed
	if speed == 0 {
		speed = b.want.length() + 1e-3
	}
	return b.radius + max(float32(2*speed*dt), lookout) + (2*lead + 0.25)
}

// markSeen notes in each row where those who take turns may see someone.
func (v *view) markSeen() {
	ix := v.Index
	for _, from := range ix.Bands {
		for y := from.Top; y <= from.Bottom; y++ {
			r := &v.rows[from.First+y]
			if r.active == (spatial.Mask{}) {
				continue
			}
			top, bottom := float32(y)/from.PerTile, float32(y+1)/from.PerTile
			for size, radius := range [...]float32{spatial.Small: spatial.SmallRadius, spatial.Large: spatial.LargeRadius, spatial.Giant: maxRadius} {
				to, reach := &ix.Bands[size], r.reach+radius
				if to.Top > to.Bottom {
					continue
				}
				seen := ix.Widen(r.active, reach)
				for other := max(to.Row(top-reach), to.Top); other <= min(to.Row(bottom+reach), to.Bottom); other++ {
					v.rows[to.First+other].seen.Add(seen)
				}
			}
		}
	}
}

// readSeen reads the others who may be seen.
func (v *view) readSeen(_, lo, hi int) {
	for _, i := range v.Index.Used[lo:hi] {
		r := v.rows[i]
		var room [batchRanks]uint32
		for seen := r.seen; seen != (spatial.Mask{}); {
			for lo, hi := v.Index.Take(&seen, &r.Row); lo < hi; lo += batchRanks {
				v.read(&r, v.pick(&room, lo, hi, wasRead, 0, true))
			}
		}
		v.rows[i] = r
	}
}
