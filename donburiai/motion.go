package donburiai

import (
	"slices"
	"unsafe"

	"github.com/quasilyte/gmath"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/features/transform"

	"github.com/noumiso/noumiso"
	"github.com/noumiso/noumiso/geom"
)

type facing struct {
	typ      donburi.IComponentType
	get      func(unsafe.Pointer) float64
	inherits bool
}

// Facing takes the angle along which agents look from one of the game's components. An agent without it faces
// where it walks. An Intent's Aim overrides either.
func Facing[C any](typ *donburi.ComponentType[C], get func(*C) gmath.Rad) Option {
	return func(p *Plugin) {
		p.facings = append(p.facings, facing{typ: typ, get: func(c unsafe.Pointer) float64 { return float64(get((*C)(c))) }})
	}
}

// FacingRotation is [Facing] from the transform's world rotation, which is in degrees. The game does the turning.
func FacingRotation() Option {
	get := func(c unsafe.Pointer) float64 { return geom.Degrees((*transform.TransformData)(c).LocalRotation) }
	return func(p *Plugin) { p.facings = append(p.facings, facing{transform.Transform, get, true}) }
}

type velocity struct {
	typ donburi.IComponentType
	get func(unsafe.Pointer) noumiso.Vec
}

// Velocity takes agents' velocities, per second, from one of the game's components, such as a physics body.
// For an agent without it, the velocity is worked out from its positions.
func Velocity[C any](typ *donburi.ComponentType[C], get func(*C) gmath.Vec) Option {
	return func(p *Plugin) {
		p.velocities = append(p.velocities, velocity{typ, func(c unsafe.Pointer) noumiso.Vec { return noumiso.Vec(get((*C)(c))) }})
	}
}

// readMotion uses the first option of each kind whose component the group has.
func (p *Plugin) readMotion(g *group) {
	if i := slices.IndexFunc(p.facings, func(f facing) bool { return g.has(f.typ) }); i >= 0 {
		f := &p.facings[i]
		p.eachIn(g, f.typ, func(row int, c unsafe.Pointer) {
			angle, fault := attempt(f.get, c)
			if fault != nil {
				return
			}
			if g.family && f.inherits {
				_, degrees := p.inherited(g.entities[row])
				angle += geom.Degrees(degrees)
			}
			p.table.Face(g.seats[row].agent, geom.Direction(angle))
		})
	}
	if i := slices.IndexFunc(p.velocities, func(v velocity) bool { return g.has(v.typ) }); i >= 0 {
		v := &p.velocities[i]
		p.eachIn(g, v.typ, func(row int, c unsafe.Pointer) {
			if velocity, fault := attempt(v.get, c); fault == nil {
				p.table.SetVelocity(g.seats[row].agent, velocity)
			}
		})
	}
}

// attempt reads a component that the game may not have filled in yet, as after a restore.
func attempt[V any](get func(unsafe.Pointer) V, c unsafe.Pointer) (v V, fault error) {
	defer catch(&fault)
	return get(c), nil
}
