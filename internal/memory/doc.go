// Package memory saves values, and later writes them back to where they were.
//
// A root is a pointer that the caller hands over. What it points to is saved through its structs,
// arrays, slices, maps, interfaces and pointers, unexported fields included. A slice (up to its length), a map
// or what a pointer points to is saved once however many values share it, and is written back into the same memory.
// A function or channel is kept as it is, and so is a pointer that [Rules] call shared.
//
//	snapshot.Begin(rules)
//	timers.Open(&snapshot) // a Roots[timer], which lives as long as the snapshot
//	timers.Add(t)          // for each timer
//	snapshot.End()         // copies everything
//
//	snapshot.Restore()
//
//	h := snapshot.Hash()
//	h.Group(&timers.Group)
//	sum := h.Finish()
//
// [Mixed] takes roots of any types.
//
// A field's tag can ask for less:
//
//	checkpoint:"keep"   the field goes back, but what it refers to is not copied, and none of it is summed
//	checkpoint:"nosum"  the field is saved and restored as usual, but not summed
//	checkpoint:"-"      the field is not saved, restored or summed
//
// The game's own tag for the last is toki:"-". A foreign struct can ask for more: with a first field `_ struct{}`
// that is tagged checkpoint:"follow", every pointer to it is followed.
//
// [Keep] says "keep" for a type, and [SumWith] gives a type a sum of its own. A value in
// a map or an interface can only be replaced whole, so there a "-" field behaves as a "keep" field.
//
// Nothing here is safe for concurrent use: snapshots that share [Rules] belong to one goroutine at a time.
// The package has no initialised variables, so that a program that never calls it links none of it.
package memory
