package arena

import (
	"github.com/toki/toki/events"
	"github.com/yohamta/donburi"
)

// Quest asks for a number of kills, and then for more.
type Quest struct {
	Kills, Goal int
	Total       int // over all quests
}

func addQuest(w donburi.World) *Quest {
	q := &Quest{Goal: 8}
	events.On(w, MonsterDead, func(Sighting) {
		q.Total++
		q.Kills++
		if q.Kills == q.Goal {
			events.Emit(w, QuestDone, q.Goal)
			q.Kills, q.Goal = 0, q.Goal+4
		}
	})
	return q
}
