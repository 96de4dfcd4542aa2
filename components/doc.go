// Package components holds toki's donburi components, and the methods that steer them. Package
// systems advances them, and package events carries what they publish.
//
//   - To do something later, or again and again: [Timer], [TimerData].
//   - To do it by the calendar: [Schedule], [Daily].
//   - To ask whether an ability is ready, or how long something has lasted: [Cooldown], [Stopwatch].
//   - To give a time in frames: [Rate].
//   - To fade, slide or shake: [Tween], [TweenData], and package tween.
//   - To act on a frame of an animation: [StateEvents], [StateEventsData], [State], [Clip].
//   - To change state on a button or a condition: [Transition].
//   - To run code in every frame, or when an entity is removed: [Listener], [ListenerData].
//   - To write a cutscene or a wave top to bottom: [Coroutine], [Co].
//   - To pause or slow down all or part of the game: [Clock], [Clock.ScaleFor].
//
// # Words
//
// The comments in all of toki's packages use these words:
//
//   - A run is one call of the Update or LateUpdate system, or one fixed step.
//   - A deadline is something that is due at an exact time of a clock: a timer's firing, an
//     animation's next frame, the end of a tween's step or of a coroutine's wait. A run takes the due
//     ones in order.
//   - Pickup is the moment at which toki finds a component that the game has put on one of its own
//     entities, and starts it.
//   - A spawned component is one that a helper, such as systems.After, has put on an entity of its own.
//     That entity is released, which is to say removed, once the work is done.
//   - A handle is the pointer to a component. It stays safe to use for good.
//   - An owner is the entity whose removal ends a component's work.
//   - A timer that was loaded from a store is dormant, and does not fire, until the game wakes it with
//     systems.ContinueTimer. One on the Wall clock is charged the time away: that time counts for it.
//
// # On the game's own entities
//
// What is in a component runs: a timer, state table, tween, listener or coroutine may be the component
// itself, or a field of the game's own, through structs and arrays. One in a slice or map is reported,
// and one behind a pointer is left alone.
//
// Put a component on an entity with any donburi call. An all-zero value waits. Any other is picked
// up as the next frame begins, counting from the frame in which it was set; on an entity that was
// created in a deadline's callback, when that callback returns. Until then its methods change only
// its state, and what they would fire comes in the next run.
//
// The entity owns the component's work unless Owner names another. A new value replaces the old
// one, and removing the component stops it. Writing back an edited copy is an edit. A copy never
// steers the original; on another entity it starts afresh, or as its own methods have left it.
//
// # Misuse
//
// A call with a value that cannot be right panics, with a message that begins "toki:". The same
// fault in a component that is picked up goes to Config.OnError, and that component is skipped.
package components
