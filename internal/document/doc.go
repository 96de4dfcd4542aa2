// Package document writes Go values as JSON, and reads them back exactly: unexported fields, cycles, and pointers
// into the middle of other values included. It knows nothing of worlds.
//
// A [Writer] is given roots. It surveys all that they lead to, finds which pieces of memory lie inside others, and
// writes the outermost. A [Reader] is told where the roots are to be, and makes everything else anew. Neither
// follows a chain of pointers by recursion. docs/formats.md describes what is written.
package document
