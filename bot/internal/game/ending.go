package game

// Ending is how a game ended. A game that has not ended has the zero Ending.
type Ending struct {
	How How `json:"how"`
	// Seat is the seat that conceded.
	Seat int `json:"seat,omitzero"`
}

// How is a way for a game to end.
type How string

const (
	// Finished means that the game was played to its end.
	Finished How = "finished"
	// Conceded means that a player gave up.
	Conceded How = "conceded"
	// Stopped means that someone called the game off.
	Stopped How = "stopped"
	// Expired means that a lobby was not dealt in time.
	Expired How = "expired"
	// Lapsed means that a game with no turn timer stood still for too long.
	Lapsed How = "lapsed"
	// Abandoned means that every person has left, so that at most computers remain.
	Abandoned How = "abandoned"
	// ChannelLost means that the game's channel is gone, or has refused its posts for too long.
	ChannelLost How = "homeless"
)

// HasResult reports whether the game was decided, rather than called off.
func (e Ending) HasResult() bool { return e.How == Finished || e.How == Conceded }
