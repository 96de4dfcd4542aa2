// Package systems runs toki's components in a donburi world.
//
//   - To set up: [Install] on an ECS; [Setup] and [Advance] on a bare world. To finish: [Shutdown].
//   - To do something later, or again and again: [After], [Every], [StartTimer].
//   - To fade, slide or shake: [Tween], [StartTween].
//   - To steer a group of timers: [PauseTimers], [ResumeTimers], [StopTimers].
//   - To run code in every frame, or when an entity goes: [OnUpdate], [OnDestroy], [AddListener].
//   - To write a sequence top to bottom: [Go], [GoNamed], [Await].
//   - To pause or slow down all or part of the game: [Clock], [NewClock], [WhileRunning].
//   - To remove an entity from anywhere: [Despawn].
//   - To keep countdowns across a restart: [Persist], [ContinueTimer], [SaveTimers].
//   - To see what is live: [Inspect]. To go back in time: package rewind.
//
// The three systems are [FixedUpdate], [Update] and [LateUpdate]. Package [components] defines the words
// run, deadline, pickup, handle and owner. The deadlines of one clock and phase run in order of time,
// with the clock showing each, so a game sees the same events in the same order at the same game times
// at any frame rate.
//
// Helpers such as After put the component on an entity of its own, and return its handle. The entity goes by
// the end of the next run after the work is done; the handle stays safe for good.
//
// A world is used by one goroutine at a time. toki's work in one world never races with that in another; the
// example of Setup has what donburi needs for that.
package systems
