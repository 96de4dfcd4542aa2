// Package ease has the curves that shape a tween, and [Damp], for following a target that moves.
//
// A curve turns the share of the time that has passed into the share of the way that is covered.
// An In curve starts gently, an Out curve ends gently, and an InOut curve does both. The picture
// docs/curves.png shows them all.
//
//   - For most motion, use [OutQuad] or [OutCubic].
//   - To overshoot, use [OutBack] or [OutElastic]. To land with a bounce, use [OutBounce].
//   - To copy a curve from CSS, use [Bezier] or [Steps].
//
// Every curve gives exactly 0 at 0 and below, and exactly 1 at 1 and above. All but Sine, Expo,
// Elastic and Damp give the same bits on every processor, so a lockstep game can rely on them.
package ease
