package table

import (
	"errors"
	"fmt"
	"slices"

	"github.com/noumiso/noumiso/components"
	"github.com/noumiso/noumiso/internal/engine/saved"
	"github.com/noumiso/noumiso/internal/engine/state"
	"github.com/noumiso/noumiso/internal/hidden"
	"github.com/noumiso/noumiso/nav"
)

// ExportBody returns an Agent as lasting state.
func (v *Vocabulary) ExportBody(a *components.Agent) saved.Body {
	b := saved.Body{
		Radius: a.Radius, Speed: a.Speed, Acceleration: a.Acceleration, Height: a.Height, Stealth: a.Stealth, Layers: a.Layers,
		RightOfWay: a.RightOfWay, Priority: a.Priority, Class: uint8(a.Class), Team: a.Team, Detail: uint8(a.Detail), GameMoves: a.GameMoves,
		HoldPosition: a.HoldPosition, Stopped: a.Speed == 0, Movement: v.Movement(a.Movement).Name,
		TurnRate: a.Turning.Rate(), TurnRadius: a.Turning.Radius(), LeastSpeed: a.Turning.LeastSpeed(),
	}
	for i, tags := 0, *hidden.Of(&a.Tags); i < tags.Len(); i++ {
		b.Tags = append(b.Tags, tags.At(i))
	}
	return b
}

// ImportBody is the inverse of ExportBody, but leaves the Agent unresolved.
func (v *Vocabulary) ImportBody(b *saved.Body) (components.Agent, error) {
	a := components.Agent{
		Radius: b.Radius, Speed: b.Speed, Acceleration: b.Acceleration, Height: b.Height, Stealth: b.Stealth, Layers: b.Layers,
		RightOfWay: b.RightOfWay, Priority: b.Priority, Class: nav.Class(b.Class), Team: b.Team, Detail: components.Detail(b.Detail),
		GameMoves: b.GameMoves, HoldPosition: b.HoldPosition, Movement: v.FindMovement(b.Movement),
		Turning: turningOf(b.TurnRate, b.TurnRadius, b.LeastSpeed),
	}
	*hidden.Of(&a.Tags) = state.PackTags(slices.Clone(b.Tags))
	switch {
	case b.Class >= nav.MaxClasses:
		return a, errors.New("its class is unknown")
	case a.Movement == 0 && b.Movement != "":
		return a, fmt.Errorf("its movement %q is not defined", b.Movement)
	}
	return a, nil
}
