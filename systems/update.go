package systems

import (
	"github.com/toki/toki/internal/clock"
	"github.com/yohamta/donburi/ecs"
)

// Update is the system that runs the Update phase: once a frame, after the fixed steps. It runs the
// deadlines that have come due, writes the values of tweens, tries the transitions that have a When,
// resumes the coroutines that wait for it, calls the listeners' OnUpdate, and delivers the queued
// named events.
func Update(e *ecs.ECS) { system(e.World, e, clock.Update) }
