package schedule

import (
	"cmp"
	"math/bits"
	"slices"
)

// sorter sorts the deadlines of one bucket by time and sequence. It counts rather
// than compares, since times in no order make a processor guess wrong at every other comparison.
type sorter[T any] struct {
	output []entry[T]
}

// readTimes gives entries the times of their nodes, and reports whether they are in the order of their
// sequence numbers. They are unless some were put off. It does nothing else, so that the waits for
// memory overlap.
func readTimes[T any](entries []entry[T]) (inSequence bool) {
	inSequence = true
	last := uint64(0)
	for i := range entries {
		n := entries[i].node
		entries[i].at = n.at
		if n.sequence < last {
			inSequence = false
		}
		last = n.sequence
	}
	return inSequence
}

// sort returns the entries of in sorted, in memory that the next call reuses. It leaves in in disorder.
// inSequence is from readTimes.
func (s *sorter[T]) sort(in []entry[T], inSequence bool) []entry[T] {
	out := slices.Grow(s.output[:0], len(in))[:len(in)]
	switch {
	case len(in) <= 8 || inTimeOrder(in):
		copy(out, in)
		insertionSort(out)
	case len(in) <= 256:
		digit := min(uint(bits.Len(uint(len(in))))+1, 8)
		byDigit(out, in, tickShift-digit, digit)
		insertionSort(out) // which finds few to move
	default:
		byDigit(out, in, 0, 8)
		byDigit(in, out, 8, 8)
		byDigit(out, in, 16, 8)
	}
	if !inSequence {
		sortTies(out)
	}
	s.output = out
	return out
}

// inTimeOrder reports whether s is sorted by time already, as a crowd is that is due all at once.
func inTimeOrder[T any](s []entry[T]) bool {
	for i := 1; i < len(s); i++ {
		if s[i].at < s[i-1].at {
			return false
		}
	}
	return true
}

// sortTies finishes entries that are sorted by time.
func sortTies[T any](s []entry[T]) {
	for i := 1; i < len(s); i++ {
		if s[i].at == s[i-1].at && s[i].node.sequence < s[i-1].node.sequence {
			slices.SortFunc(s, func(a, b entry[T]) int {
				return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.node.sequence, b.node.sequence))
			})
			return
		}
	}
}

// byDigit moves in to out, sorted by up to 8 bits of each time, and keeps the order of ties.
func byDigit[T any](out, in []entry[T], shift, width uint) {
	var places [256]int32
	mask := byte(1<<width - 1)
	shift %= 64 // which spares the loops a check
	for i := range in {
		places[byte(in[i].at>>shift)&mask]++
	}
	sum := int32(0)
	for i, n := range places[:int(mask)+1] {
		places[i] = sum
		sum += n
	}
	for _, e := range in {
		place := &places[byte(e.at>>shift)&mask]
		out[*place] = e
		*place++
	}
}

func insertionSort[T any](s []entry[T]) {
	for i := 1; i < len(s); i++ {
		if e := s[i]; e.at < s[i-1].at {
			j := i
			for ; j > 0 && e.at < s[j-1].at; j-- {
				s[j] = s[j-1]
			}
			s[j] = e
		}
	}
}
