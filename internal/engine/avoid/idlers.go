package avoid

// In the open a nudge sends an idler aside. In a passage it has nowhere to go but on, and a nudge dies away after two or
// three ranks. So there it walks ahead of whoever it holds up, for a moment, and has the idlers in its own way do the
// same. That is a retreat, as in passage.go.
//
// Before a crowd, nudges from the left and the right cancel out, and would carry an idler all the way to the crowd's goal.
// So one that is swept along retreats to one side.
const (
	confined = 6   // tiles: the width of floor under which idlers walk ahead
	heldUp   = 0.8 // of its want: a walker that gets on no faster is held up
	inFile   = 0.8 // the cosine from which an idler is straight ahead of another
	swept    = 0.3 // of a walker's want: an idler that goes its way faster is being swept along
)

// stepAside starts or prolongs an idler's retreat across a walker's way, if that sweeps it along in the open.
// One that is alone goes straight across. Many would dam the crowd, so they go with it at a slant.
func (s *steering) stepAside(me, o *body, alone bool) {
	if o.traits&(idle|passive) != 0 || me.velocity.dot(o.want) < swept*o.want.dot(o.want) {
		return
	}
	if floor := s.floorOf(me); !floor.isRoomy(me.at) || isNarrow(floor, me.at, confined/2) {
		return
	}
	m, heading := &s.view.Motion[me.id].Memory, o.want.unit()
	side := heading.perp().dot(m.retreat.add(me.at.sub(o.at).scale(0.1))) // it keeps to a side that it has chosen
	slant, beats := float32(0.4), float32(25)
	if alone {
		slant, beats = 0, 20
	}
	if s.view.Bystander(int(me.id), int(o.id)) && s.view.ClearsWay(int(me.id), int(o.id)) {
		m.retreat = heading.perp().scale(flip(1, side)).add(heading.scale(slant)).unit()
		m.owed = float32(beat*beats) + s.batch.dt
	}
}

// clearWay starts or prolongs an idler's retreat, if it is in the way of a close neighbour.
func (s *steering) clearWay(me, o *body) {
	heading, away := o.want.unit(), me.at.sub(o.at)
	handedOn := o.traits&idle != 0
	if abs(heading.cross(away)) > me.radius+o.radius || !handedOn && o.velocity.dot(o.want) > heldUp*o.want.dot(o.want) {
		return
	}
	away = away.unit()
	narrow := isNarrow(s.floorOf(me), me.at, confined/2) || isNarrow(s.floor, me.at.add(heading.scale(1.5)), confined/2)
	way, beats := away.add(heading).unit(), o.traits>>beatsShift&mostBeats
	switch {
	case !handedOn && narrow:
		beats = mostBeats
	case !handedOn:
		return
	case narrow && away.dot(heading) > inFile:
		way = heading // a retreat that keeps its heading cannot come round again, so a file of any length may have it whole
	default:
		beats--
	}
	m := &s.view.Motion[me.id].Memory
	owed := float32(beat*float32(beats)) + s.batch.dt // giveWay counts this step off
	if beats > 0 && owed > m.owed && s.view.ClearsWay(int(me.id), int(o.id)) {
		m.retreat, m.owed = way, owed
	}
}
