package arena

import (
	"fmt"
	"time"
)

// Status is how a run stands.
type Status struct {
	Wave, Kills, Gold int
	Chest             time.Duration
}

func (s Status) String() string {
	return fmt.Sprintf("wave %d, kills %d, gold %d, chest %v", s.Wave, s.Kills, s.Gold, s.Chest.Round(time.Millisecond))
}

// Status returns how the run stands.
func (a *Arena) Status() Status {
	return Status{Wave: a.Wave, Kills: a.Quest.Total, Gold: a.Purse.Gold, Chest: a.Chest.Remaining()}
}
