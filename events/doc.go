// Package events holds the donburi event types that toki publishes, and an event center on top of
// donburi's queue.
//
//   - To hear timers, animations, tweens and coroutines: [TimerFired], [StateEvent], [TweenEnded],
//     [CoroutineEnded].
//   - To listen to any donburi event type, with a handle and an owner: [Listen].
//   - To send and hear events by name: [Emit], [Trigger], [On].
//   - To wait for an event in a coroutine: [Wait], [WaitNamed].
//   - To drop every listener: [Clear].
//
// toki processes its own event types as it publishes them, after the component's callback, so a
// plain Subscribe needs no ProcessAllEvents, and a game that calls it anyway hears nothing twice.
// It never processes the game's own event types.
package events
