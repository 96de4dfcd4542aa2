package randomgame

import (
	"slices"
)

// Promised are the moves whose outcome does not depend on where frames fall. A move that is listed
// twice comes twice as often.
var Promised = slices.Concat(
	[]Move{startTimer, putTimer, steerTimer, steerTimersByTag},
	[]Move{putTable, steerTable},
	[]Move{startCoroutine, steerCoroutine},
	[]Move{listenToName, sendEvent},
	[]Move{createOwner, removeOwner},
	tweenMoves,
	scalingMoves,
	transitionMoves,
	calendarMoves,
)

// Unruly are moves that the promise does not cover. The world must still come through them whole,
// with no error reported but those of Explode.
var Unruly = slices.Concat(
	[]Move{Explode, syncTable, hurryTimer, pauseForMenu, changePhase, waitForRun, inspect, shutDownRarely},
	[]Move{rewriteComponent, rewriteComponent},
	unrulyTweenMoves,
	unrulyScalingMoves,
	unrulyTransitionMoves,
	unrulyCalendarMoves,
)
