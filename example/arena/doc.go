// Package arena is the rules of the example game, one feature to a file. It draws nothing and reads
// no device, so it runs the same in a window, in a terminal and in a test.
//
// Its clocks form a chain, so an effect on time reaches one link and those below it:
//
//	Scaled       paused by the menu; effects run on it
//	  Action     held by hit-stop; the hero and the waves run on it
//	    Horde    slowed by bullet time; the monsters run on it
package arena
