// Package motion is the arithmetic of tweens. It knows nothing of worlds, clocks or entities.
//
// A [Step] describes motion, and never changes. A [State] is one playing of a step. Its methods
// take the clock's time as now, which must not run backward from one call to the next.
//
// # Words
//
//   - A position is a time within the step, from 0 to its length.
//   - A track is one use of a step that moves or calls something. A step that is named twice in a
//     group has two tracks; a repeated one has one. A wait has none.
//   - A happening is a track's start or end, a call, the edge between two laps of a Repeat, or the end
//     of the whole.
//   - A jump is the way to a new position after Seek, Restart or Complete.
//
// # Playing
//
// Call [State.Start] and [State.Preset], and schedule a deadline at [State.Due]. When it comes, take one happening:
//
//	h := s.Peek()
//	switch h.Kind {
//	case motion.Began: // another tween that holds h.Variable must GiveUp; note (s, h.Track) as its holder
//	case motion.Ended: // forget the holder of h.Variable
//	}
//	s.Pass()
//	h.Run(emit) // or, if it is Completed, tell the game
//
// Then ask Due again, as after every other method that changes the state. Once a run, after the
// deadlines, call [State.Write] if [State.Moving]. While there is a [State.CountLaps], call
// [State.Skip] with the time of the frame's end, and go on taking them.
//
// Seek, Restart and Complete only set out on a jump, so that its happenings take the same path as
// any other: take them while [State.Jumping], and then call Write. The happenings of Seek and
// Restart are in proportion to the tracks, however often those repeat. So are those of Complete,
// after Skip.
//
// When a tween ends early, forget the holder of each variable in [State.Held]. After Restart, and
// after a Reverse or Seek that brings a done tween back, treat each of them as Began.
//
// # Order
//
// At one position, the tracks that end there come first, then the calls and the steps of no length,
// and then the tracks that start there. Within each of the three, the order is that of the
// arguments. So a call, and a step that reads its start value, find all that ended there at their
// end values. Going backward, in a Yoyo or after Reverse, the order is the exact mirror.
//
// # The game's code
//
// A Call's function is only ever handed back. So is a Func's, except that it runs in Write, where it
// may call any method of the state, or panic. Curves and With's
// mix run wherever a value is written, and are taken to have no effects.
//
// # As data
//
// [Step.Describe] and [Build] turn a step into parts and back. [State.Save] and [State.Load] do that for
// its progress.
//
// # Copying
//
// All that changes is in the State, its plan and the plan's rows. Other pointers and
// functions lead only to what never changes, and to the game's variables.
package motion
