package v1

import "math/bits"

// This file passes over work in progress, which has no lengths to say where it ends.

// seated is how many jobs of each kind were under way.
type seated struct{ queries, searches, plans, squads int }

func (d *decoder) skipScheduler() (s seated) {
	lane := func() int {
		d.skipInts(2 + 64)
		d.skipInts(3 * d.count())
		d.each(func() {
			d.skipInts(4)
			d.bool()
		})
		return bits.OnesCount32(uint32(d.int()))
	}
	d.skipInts(2)
	s.queries, s.searches = lane(), lane()
	lane() // of flow fields
	s.plans, s.squads = lane(), lane()
	if d.jobs > 0 {
		lane()
	}
	return s
}

func (d *decoder) skipQueryPlan() {
	d.int()
	d.bool()
	d.int()
	d.float()
	d.int()
	d.each(func() { // steps
		d.skipInts(11)
		d.skipFloats(12)
	})
	d.each(func() { // anchors
		d.item()
		d.vec()
		d.bool()
	})
}

func (d *decoder) skipQueries(jobs int) {
	for range jobs {
		d.bool()
		d.skipQueryPlan()
		list(&d.reader, d.item)
		list(&d.reader, d.item)
		for range 3 {
			d.skipInts(d.count())
		}
		d.skipFloats(d.count())
		d.skipInts(6)
		d.skipFloats(2)
		if d.bool() {
			d.skipSearch()
		}
		d.bool()
		d.float()
		d.skipFloats(2 * d.count())
		d.skipInts(d.count())
		d.skipInts(d.count())
		d.bool()
		d.int()
	}
}

func (d *decoder) skipMover() {
	d.int()
	d.float()
}

// The statuses of a search that have more to them.
const searching, found, partial = 3, 4, 5

// skipRequest returns the status of the search.
func (d *decoder) skipRequest() int {
	status := d.int()
	d.skipInts(4)
	d.skipMover()
	d.take(8 + 2 + 8)
	d.int()
	return status
}

// skipSeat passes over an exact search, or one by zones.
func (d *decoder) skipSeat() {
	if !d.bool() {
		d.skipSearch()
		return
	}
	switch d.skipRequest() {
	case found, partial:
		d.float()
		d.skipInts(3 * d.count())
		d.skipInts(9 * d.count())
	case searching:
		d.int()
		if d.int() != 0 {
			d.skipInts(6)
			d.take(2)
			d.int()
		}
	}
}

func (d *decoder) skipSearch() {
	const beginning, exploring = 0, 3
	switch d.skipRequest() {
	case found, partial:
		d.skipPath()
	case searching:
		d.bool()
		phase := d.int()
		d.int()
		if phase == beginning {
			return
		}
		d.skipInts(3)
		d.bool()
		if phase < exploring {
			return
		}
		d.skipInts(4)
		if d.skipPath() {
			d.word()
		}
		d.skipInts(3*d.count() + 2)
		d.skipInts(d.count())
	}
}

func (d *decoder) skipPath() (stepwise bool) {
	stepwise = d.bool()
	d.int()
	d.skipInts(3 * d.count())
	return stepwise
}

func (d *decoder) skipFields() {
	const sectorSide, demands = 32, 256
	m := &d.State.Map
	sectors := (m.Width + sectorSide - 1) / sectorSide * ((m.Height + sectorSide - 1) / sectorSide)
	d.skipInts(3)
	d.each(func() {
		if d.int() == 0 {
			return
		}
		d.skipMover()
		d.skipInts(d.count() + 3)
		mending := d.bool()
		for range (sectors + 63) / 64 {
			if held := bits.OnesCount64(d.word()); mending {
				d.skipInts(held * sectorSide * sectorSide)
			}
		}
		d.int()
	})
	for range demands {
		if d.int() != 0 {
			d.skipInts(6)
		}
	}
}

func (d *decoder) skipPlanners(jobs int) {
	for range jobs {
		if !d.bool() {
			continue
		}
		d.word()
		d.skipInts(3)
		d.skipInts(d.count())
		d.bool()
		d.skipInts(d.count())
		d.each(func() {
			if d.bool() {
				d.word()
				d.int()
			}
		})
	}
}

func (d *decoder) skipSquadJobs(jobs int) {
	for range jobs {
		if !d.bool() {
			d.skipSeat()
			continue
		}
		d.landing()
		d.int()
		d.bool()
		for range 2 {
			d.skipMover()
			d.vec()
		}
	}
}

func (d *decoder) skipMarch() {
	d.skipFloats(2)
	d.skipFloats(6 * d.count())
	d.skipFloats(2*d.count() + 4)
}
