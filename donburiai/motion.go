package donburiai

import (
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
		p.facing = &facing{typ: typ, get: func(c unsafe.Pointer) float64 { return float64(get((*C)(c))) }}
	}
}

// FacingRotation is [Facing] from the transform's world rotation, which is in degrees. The game does the turning.
func FacingRotation() Option {
	get := func(c unsafe.Pointer) float64 { return geom.Degrees((*transform.TransformData)(c).LocalRotation) }
	return func(p *Plugin) { p.facing = &facing{transform.Transform, get, true} }
}

type velocity struct {
	typ donburi.IComponentType
	get func(unsafe.Pointer) noumiso.Vec
}

// Velocity takes agents' velocities, per second, from one of the game's components, such as a physics body.
// For an agent without it, the velocity is worked out from its positions.
func Velocity[C any](typ *donburi.ComponentType[C], get func(*C) gmath.Vec) Option {
	return func(p *Plugin) {
		p.velocity = &velocity{typ, func(c unsafe.Pointer) noumiso.Vec { return noumiso.Vec(get((*C)(c))) }}
	}
}

func (p *Plugin) readMotion(g *group) {
	if f := p.facing; f != nil && g.has(f.typ) {
		p.eachIn(g, f.typ, func(row int, c unsafe.Pointer) {
			angle := f.get(c)
			if g.family && f.inherits {
				_, degrees := p.inherited(g.entities[row])
				angle += geom.Degrees(degrees)
			}
			p.table.Face(g.seats[row].agent, geom.Direction(angle))
		})
	}
	if v := p.velocity; v != nil && g.has(v.typ) {
		p.eachIn(g, v.typ, func(row int, c unsafe.Pointer) { p.table.SetVelocity(g.seats[row].agent, v.get(c)) })
	}
}
