package systems

import (
	"github.com/toki/toki/internal/clock"
	"github.com/yohamta/donburi/ecs"
)

// LateUpdate is the system that runs the LateUpdate phase: once a frame, after the game's own systems.
// It does for that phase what [Update] does for its own.
func LateUpdate(e *ecs.ECS) { system(e.World, e, clock.LateUpdate) }
