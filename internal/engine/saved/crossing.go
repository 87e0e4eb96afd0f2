package saved

import "github.com/noumiso/noumiso/geom"

// LinkCrossing is an agent's crossing of a link, once it has left the queue. Its points are in the game's units.
type LinkCrossing struct {
	// Link is the ID that the link had, and Ends the centres of its tiles, by which it is known after a patch.
	Link uint32
	Ends [2]geom.Vec
	// From and To are the ends for this agent, and Back says that they are the link's reversed.
	From, To geom.Vec
	Back     bool
	// Stage is a nav.Stage, and Seconds how long that has lasted. Barred is for how long there has been no room to go on.
	Stage           uint8
	Seconds, Barred float64
	// Done and Failed are an answer that has yet to be acted on.
	Done, Failed bool
	// Ticket is that of the order for which it crosses, and Handing tells this crossing from others for a node.
	Ticket, Handing uint32
	// Speed is that at which it is carried, and Expected where it should be.
	Speed    float64
	Expected geom.Vec
}
