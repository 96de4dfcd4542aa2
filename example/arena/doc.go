// Package arena is the rules of the example game, one feature to a file. It draws nothing and reads
// no device, so it runs the same in a window, in a terminal and in a test.
//
// Its clocks form a chain, and each effect on time has a link of its own, so none undoes another:
//
//	Scaled       stopped by the pause menu; effects run on it
//	  Action     stopped by hit-stop; the hero and the waves run on it
//	    Horde    slowed by bullet time; the monsters run on it
package arena
