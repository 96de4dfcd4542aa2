package schedule

import (
	"cmp"
	"slices"
)

// sorter sorts the deadlines of one bucket by time and sequence. It counts rather
// than compares, since times in no order make a processor guess wrong at every other comparison.
type sorter[T any] struct {
	output []entry[T]
}

// sort returns the entries of in sorted, in memory that the next call reuses. It leaves in in disorder.
func (s *sorter[T]) sort(in []entry[T]) []entry[T] {
	out := slices.Grow(s.output[:0], len(in))[:len(in)]
	switch {
	case len(in) <= 8:
		copy(out, in)
		insertionSort(out)
	case len(in) <= 256:
		byByte(out, in, tickShift-8)
		insertionSort(out) // which finds few to move
	default:
		byByte(out, in, 0)
		byByte(in, out, 8)
		byByte(out, in, tickShift-8)
	}
	sortTies(out)
	s.output = out
	return out
}

// sortTies finishes entries that are sorted by time. Ties are in order already, unless some were put off.
func sortTies[T any](s []entry[T]) {
	for start := 0; start < len(s); {
		end := start + 1
		for end < len(s) && s[end].at == s[start].at {
			end++
		}
		if end > start+1 {
			slices.SortFunc(s[start:end], func(a, b entry[T]) int { return cmp.Compare(a.node.sequence, b.node.sequence) })
		}
		start = end
	}
}

func byByte[T any](out, in []entry[T], shift uint) {
	var places [256]int32
	for i := range in {
		places[byte(in[i].at>>(shift%64))]++
	}
	sum := int32(0)
	for i, n := range &places {
		places[i] = sum
		sum += n
	}
	for _, e := range in {
		place := &places[byte(e.at>>(shift%64))]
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
