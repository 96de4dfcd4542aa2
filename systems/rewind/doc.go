// Package rewind puts a whole donburi world back as it was, so that the same input gives the same
// future: the same entity ids, component pointers, query order and events. That is what rollback
// netcode, a rewind key and an instant retry need.
//
//   - Save and go back: [Take], [Checkpoint.Restore] and [Checkpoint.Retake], or a [History] of the last frames.
//   - Save to bytes, and load in any process: [Save] and [Load], with [Name], [Register] and [Ignore].
//   - Tell whether two peers agree: [Checkpoint.Sum], after [DeclareLayout] and [DeclareEvent].
//   - Choose what is state: [Share], [Exclude], [Static] and [Follow].
//   - Find state that a game keeps outside the world: [Check].
//
// # What goes back
//
// Restoring is in place and silent: no hook or subscriber runs. An Entity, an *Entry or a component
// pointer from before the checkpoint is good again, and an entity created since is invalid. Subscribers,
// queued events, and the world's OnCreate and OnRemove hooks go back too.
//
// So does all of toki: clocks, timers, state tables, tweens and listeners. A handle from before the checkpoint
// is good again, and one made since is done. The Wall clock goes on, but its timers go back, so one that
// fired since fires again. A coroutine cannot be saved: see [Take].
//
// All that a component reaches is state: through its structs, arrays, slices, maps, interfaces and pointers,
// unexported fields included. It is written back into the same memory, so what two components shared, they still do.
// A function or a channel is kept as it is. A field that is tagged toki:"-" is left alone, and so is what a shared
// pointer points to: see [Share]. Variables outside the world are the game's own business.
//
// One thing cannot go back: a layout of components, or an event type's queue, that was first made since.
// It is emptied, but it keeps its place in the order of queries. [DeclareLayout] says when that matters.
//
// # When to call it
//
// Call systems.Setup first, and give frames a fixed length with Config.TPS or AdvanceBy. Take and restore
// at the same point of the game's loop, on the goroutine that updates the world.
//
// What cannot be done exactly is an error, with the world and the checkpoint unchanged. But donburi leaves no
// trace of being in the middle of a query's Each, an OnRemove hook or ProcessEvents, so a call from one of those
// is not refused, and the loop around it carries on with what it had read. Set a flag there, and act on it afterwards.
package rewind
