package sensors

import (
	"github.com/noumiso/noumiso/internal/engine/spatial"
	"github.com/noumiso/noumiso/internal/hidden"
)

// These have the methods that the systems need and a game does not. The systems reach them with [hidden.Of].
type (
	sceneMachinery     Scene
	scannerMachinery   Scanner
	memoryMachinery    Memory
	recordMachinery    Record
	relationsMachinery Relations

	sceneView     = hidden.View[*sceneMachinery]
	scannerView   = hidden.View[*scannerMachinery]
	memoryView    = hidden.View[*memoryMachinery]
	recordView    = hidden.View[*recordMachinery]
	relationsView = hidden.View[*relationsMachinery]
)

// Share has the scene use the index of an agent table, which builds it itself.
func (s *sceneMachinery) Share(index *spatial.Index) { s.shared = index }
