package arena

var kindNames = [kinds]string{knight: "knight", archer: "archer", rider: "rider"}

// featureNames names what a network is told of a unit: itself, its own kind, and each kind on both sides.
func featureNames() []string {
	names := []string{"hp", "wait", "gap", "foe_hp", "foe_wait", "nearing", "in_reach"}
	group := func(who string) {
		for _, what := range []string{"count", "hp", "weakest", "lead", "gap", "striking", "reloading"} {
			names = append(names, who+"_"+what)
		}
	}
	group("kin")
	for _, k := range kindNames {
		names = append(names, "is_"+k, "foe_is_"+k, "gap_to_"+k)
		group("our_" + k)
		group("their_" + k)
	}
	return names
}

// horizon makes all long gaps alike, so that the absent do not swamp the differences that matter.
const horizon = 700

// describe appends a unit's features.
func (b *Battle) describe(row []float32, i int) []float32 {
	u, side := &b.units[i], i/Army
	foe, kin := &b.units[u.nearest], b.census(side, u.kind)
	row = append(row, float32(u.hp), float32(u.wait), float32(min(u.gap, horizon)), float32(foe.hp), float32(foe.wait))
	row = kin.describe(append(row, truth(kin.lead <= contact), truth(kin.striking+kin.reloading > 0)))
	for k := range kinds {
		_, square := b.closest(i, 1-side, k)
		row = append(row, truth(u.kind == k), truth(foe.kind == k), float32(min(root(square), horizon)))
		row = b.census(1-side, k).describe(b.census(side, k).describe(row))
	}
	return row
}

// census is the living units of one side and kind.
type census struct {
	count, hp, weakest  int32
	lead, gaps          int32 // the least of their gaps, and the sum
	striking, reloading int32 // of those with an enemy in reach
}

func (b *Battle) census(side int, k kind) census {
	c := census{weakest: traitsOf[k].hp, lead: horizon}
	for _, u := range b.army(side) {
		if u.kind != k || u.hp <= 0 {
			continue
		}
		c.count, c.hp, c.weakest = c.count+1, c.hp+u.hp, min(c.weakest, u.hp)
		c.lead, c.gaps = min(c.lead, u.gap), c.gaps+min(u.gap, horizon)
		switch {
		case u.gap > u.traits().reach:
		case u.wait == 0:
			c.striking++
		default:
			c.reloading++
		}
	}
	return c
}

func (c census) describe(row []float32) []float32 {
	gap := int32(horizon)
	if c.count > 0 {
		gap = c.gaps / c.count
	}
	return append(row, float32(c.count), float32(c.hp), float32(c.weakest), float32(c.lead), float32(gap), float32(c.striking), float32(c.reloading))
}

func truth(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
