// Package randomgame plays games that are made of random moves, through the public API alone, and
// tells what happened as a story.
//
// A game has a list of steps, each a named move with a seed for its dice. Every callback takes the
// next few steps. So if two callbacks change places, or one comes at another time, all that follows
// differs.
//
// There are two families of games. A [Plan] keeps to one clock and phase, and is played at any frame
// rate that a test likes. A game of [Roam] uses every clock, phase and kind of loop, and must come through whole.
//
// To add a feature, write one file with its moves, as timers.go does, and add one line to [Promised]
// or [Unruly]. The game needs no new field: [enlist] and [recent] keep handles of any type.
//
// The tests also rewind games, which keep themselves in a component. So a new move keeps what it changes
// in the game or in an actor, and not in a variable that a callback has captured.
package randomgame
