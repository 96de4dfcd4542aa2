package randomgame

// released are the moves of a Trace. The digests in testdata depend on this list, on its order, and on
// each throw of the dice and each line of the story in its moves. So it is frozen.
//
// It keeps clear of what the first release got wrong, where a later one must differ. Each move that
// does so says how.
var released = []Move{
	startTimer, startTimer, putTimer, putTimer, steerTimer, steerTimer, steerTimer, steerTimersByTag,
	hurryTimer, editTimer, useHelper, continueTimer, findTimer, steerNewTimer, tryCooldown,

	putTable, steerTable, steerTable, steerTable, syncTable, steerNewTable,

	startCoroutine, startCoroutine, steerCoroutine, stopCoroutinesByName, steerNewCoroutine, waitForRun,

	addListener, steerListener,

	listenToName, listenToType, steerSubscription, sendEvent, sendEvent, processEvents,

	createOwner, removeOwner, changeOwner,

	makeClock, steerClock, pauseForMenu,

	rewriteComponent, addComponent, replaceComponent, writeBackCopy, writeBackCopy, keepCopy, copyToAnotherEntity,

	explodeRarely, inspect, shutDownRarely, setUpAgain,
}
