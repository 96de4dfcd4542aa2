// Package tween describes motion: what to move, where to, and over how long. A [Step] does nothing
// until it is played, by systems.Tween, a Tween component or a coroutine.
//
//   - To move a number, use [To], [By] or [FromTo]; for an angle, [Degrees] or [Radians].
//   - To move something else, use [Vec], [Color] or [With], or [Func] if it has only a setter.
//   - To shake a camera, use [Shake].
//   - To put steps together, use [Seq], [All] or [Stagger], with [Wait], [Call] and [Emit] among them.
//   - To shape a step, use [Step.Ease], [Step.Yoyo], [Step.Repeat] and [Step.Accumulate].
//
// A step reads its start value when it first begins, and keeps it for every repeat, Yoyo, Reverse,
// Seek and Restart of that tween. It ends on exactly its target.
//
// Where several things fall at one time, the steps that end come first, then the calls and the
// steps of no length, and then the steps that begin, each in the order of the arguments. Played
// backward, the order is the mirror of that.
//
// A nil pointer or function, or a negative time, panics where the step is made. So does a group of
// over 5,000,000 steps, where a Yoyo doubles the count and a Repeat does not.
package tween
