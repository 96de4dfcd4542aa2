// Package components holds toki's donburi components, and the methods that steer them. Package
// systems advances them, and package events carries what they publish.
//
//   - To do something later, or again and again: [Timer], [TimerData].
//   - To ask whether an ability is ready: [Cooldown].
//   - To act on a frame of an animation: [StateEvents], [StateEventsData], [State].
//   - To run code in every frame, or when an entity is removed: [Listener], [ListenerData].
//   - To write a cutscene or a wave top to bottom: [Coroutine], [Co].
//   - To pause or slow down all or part of the game: [Clock].
//
// # On the game's own entities
//
// Put a component on an entity with any donburi call. An all-zero value waits. Any other is picked
// up as the next frame begins, counting from the frame in which it was set; on an entity that was
// created in a deadline's callback, when that callback returns. Until then its methods change only
// its state, and what they would fire comes in the next run.
//
// The entity owns the component's work unless Owner names another. A new value replaces the old
// one, and removing the component stops it. Writing back an edited copy is an edit. A copy never
// steers the original.
//
// # Misuse
//
// A call with a value that cannot be right panics, with a message that begins "toki:". The same
// fault in a component that is picked up goes to Config.OnError, and that component is skipped.
package components
