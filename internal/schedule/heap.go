package schedule

// heap is a four-ary min-heap, which is half as deep as a binary one.
type heap[T any] []entry[T]

func (h *heap[T]) push(n *Node[T]) {
	n.place = inHeap
	*h = append(*h, entry[T]{})
	h.up(len(*h)-1, entry[T]{n.at, n})
}

func (h *heap[T]) remove(i int) {
	last := len(*h) - 1
	e := (*h)[last]
	(*h)[last].node = nil
	*h = (*h)[:last]
	switch {
	case i == last:
	case i > 0 && e.before(&(*h)[(i-1)/4]):
		h.up(i, e)
	default:
		h.down(i, e)
	}
}

func (h heap[T]) up(i int, e entry[T]) {
	for i > 0 && e.before(&h[(i-1)/4]) {
		h.put(i, h[(i-1)/4])
		i = (i - 1) / 4
	}
	h.put(i, e)
}

func (h heap[T]) down(i int, e entry[T]) {
	for first := 4*i + 1; first < len(h); first = 4*i + 1 {
		least := first
		for c := first + 1; c < min(first+4, len(h)); c++ {
			if h[c].before(&h[least]) {
				least = c
			}
		}
		if !h[least].before(&e) {
			break
		}
		h.put(i, h[least])
		i = least
	}
	h.put(i, e)
}

func (h heap[T]) put(i int, e entry[T]) {
	h[i] = e
	e.node.index = int32(i)
}
