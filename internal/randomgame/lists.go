package randomgame

import "slices"

// Promised are the moves whose outcome does not depend on where frames fall. A move that is listed
// twice comes twice as often.
var Promised = slices.Concat(
	[]Move{startTimer, putTimer, steerTimer, steerTimersByTag},
	[]Move{putTable, steerTable},
	[]Move{startCoroutine, steerCoroutine},
	[]Move{listenToName, sendEvent},
	[]Move{createOwner, removeOwner},
	fieldMoves,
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

// roaming are the moves of Roam.
var roaming = slices.Concat(fieldMoves, tweenMoves, unrulyTweenMoves, transitionMoves, unrulyTransitionMoves, []Move{
	startTimer, startTimer, putTimer, putTimer, steerTimer, steerTimer, steerTimer, steerTimersByTag,
	hurryTimer, moveTimer, editTimer, useHelper, continueTimer, findTimer, steerNewTimer, tryCooldown,

	putTable, steerTable, steerTable, steerTable, syncTable, steerNewTable,

	startCoroutine, startCoroutine, steerCoroutine, stopCoroutinesByName, steerNewCoroutine, waitForRun,

	addListener, steerListener,

	listenToName, listenToType, steerSubscription, sendEvent, sendEvent, processEvents,

	createOwner, removeOwner, changeOwner,

	makeClock, steerClock, pauseForMenu,

	rewriteComponent, addComponent, replaceComponent, writeBackCopy, writeBackCopy, keepCopy, copyToAnotherEntity,

	explodeRarely, inspect, shutDownRarely, setUpAgain,
})
