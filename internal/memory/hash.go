package memory

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// Hash adds saved values up to a number that is the same for equal values in any process and on any
// platform. It is meant to notice accidents, not to withstand forgery.
//
// Numbers count by value, and every NaN alike. A slice or a map counts by its contents and by what
// shares it, with nil the same as empty. A function, a channel or a pointer that is not followed counts
// only as nil or not, and a uintptr not at all.
//
// A map has no order in which to visit what its entries lead to, so no order is used. The roots are
// one stream of words, and every block, map entry and value in an interface is a stream of its own.
// The results are added together. What ties a block to its owners is its label, the first word
// of its stream: the total of the streams' states where they refer to it. Blocks are taken in rounds,
// nearest to the roots first, and a label is closed when its round starts. A reference met after that,
// as in a cycle, takes the label into its own stream instead.
type Hash struct {
	// Context is for a caller to tell a [SumWith] function what the value is part of.
	Context any

	snapshot *Snapshot
	state    uint64 // of the stream at hand
	total    uint64 // of the streams that have ended

	labels  []label // by block
	reached []int   // blocks, round after round
	wrapped []wrappedStream

	older      Extent                                      // see Snapshot.Strict
	usedFields bool                                        // SumFields was called
	savedRoots map[*plan]map[unsafe.Pointer]unsafe.Pointer // for Saved
}

type label struct {
	value           uint64
	reached, closed bool
}

type wrappedStream struct {
	located
	state uint64
}

// Hash starts a sum of values saved in s. It ends any earlier one, whose memory it reuses.
func (s *Snapshot) Hash() *Hash {
	h := &s.hash
	for _, i := range h.reached {
		h.labels[i] = label{}
	}
	for len(h.labels) < len(s.blocks) {
		h.labels = append(h.labels, label{})
	}
	*h = Hash{snapshot: s, older: s.Strict, labels: h.labels, reached: h.reached[:0], wrapped: h.wrapped[:0], savedRoots: h.savedRoots}
	return h
}

func mix(state, word uint64) uint64 {
	high, low := bits.Mul64(state^word^0x243f6a8885a308d3, 0x9e3779b97f4a7c15)
	return high ^ low
}

func mixString(state uint64, text string) uint64 {
	state = mix(state, uint64(len(text)))
	for len(text) > 0 {
		n := min(len(text), 8)
		var word uint64
		for i := range n {
			word |= uint64(text[i]) << (8 * i)
		}
		state = mix(state, word)
		text = text[n:]
	}
	return state
}

// Word adds a number.
func (h *Hash) Word(word uint64) {
	h.state = mix(h.state, word)
}

// Text adds a string.
func (h *Hash) Text(text string) {
	h.state = mixString(h.state, text)
}

// Group adds the saved values of a group's roots, in order. Their number is not added.
func (h *Hash) Group(g *Group) {
	for i, root := range g.roots {
		if root == nil {
			h.Text("nil")
		} else {
			h.value(g.copies.plan, g.copies.at(i))
		}
	}
}

// Sum adds a part of a saved value, such as a field, with what was saved of all that it leads to.
func Sum[T any](h *Hash, saved *T) {
	h.value(h.snapshot.planner.planOf(reflect.TypeFor[T]()), unsafe.Pointer(saved))
}

// SumFields adds a saved value as if T had no [SumWith], so that its function can choose the usual sum.
func SumFields[T any](h *Hash, saved *T) {
	h.usual(h.snapshot.planner.planOf(reflect.TypeFor[T]()), unsafe.Pointer(saved))
	h.usedFields = true
}

// Saved returns the saved copy of a root, or nil if it is not a root of the snapshot being summed.
// That is how a [SumWith] function reads through a pointer that is not followed.
func Saved[T any](h *Hash, root *T) *T {
	p := h.snapshot.planner.planOf(reflect.TypeFor[T]())
	byRoot := h.savedRoots[p]
	if byRoot == nil {
		byRoot = h.snapshot.indexRoots(p)
		if h.savedRoots == nil {
			h.savedRoots = map[*plan]map[unsafe.Pointer]unsafe.Pointer{}
		}
		h.savedRoots[p] = byRoot
	}
	return (*T)(byRoot[unsafe.Pointer(root)])
}

func (s *Snapshot) indexRoots(p *plan) map[unsafe.Pointer]unsafe.Pointer {
	byRoot := map[unsafe.Pointer]unsafe.Pointer{}
	for _, g := range s.groups {
		if g.copies.plan == p {
			for i, root := range g.roots {
				byRoot[root] = g.copies.at(i)
			}
		}
	}
	delete(byRoot, nil)
	return byRoot
}

// Finish adds all that the values so far lead to, and returns the sum.
func (h *Hash) Finish() uint64 {
	h.endStream()
	h.sumWrapped()
	for done := 0; done < len(h.reached); {
		round := h.reached[done:]
		done += len(round)
		for _, i := range round {
			h.labels[i].closed = true
		}
		for _, i := range round {
			h.block(&h.snapshot.blocks[i], h.labels[i].value)
		}
		h.sumWrapped()
	}
	return h.total
}

func (h *Hash) endStream() {
	h.total += mix(h.state, 0)
}

func (h *Hash) sumWrapped() {
	for len(h.wrapped) > 0 {
		last := len(h.wrapped) - 1
		stream := h.wrapped[last]
		h.wrapped[last] = wrappedStream{}
		h.wrapped = h.wrapped[:last]
		h.state = stream.state
		h.value(stream.plan, stream.at)
		h.endStream()
	}
}

func (h *Hash) block(b *block, label uint64) {
	if b.count != isMap {
		h.state = label
		h.values(b.plan, h.snapshot.copiesOf(b.plan).at(b.start), b.length)
		h.endStream()
		return
	}
	keys, values := h.snapshot.keysAndValues(b)
	for i := range b.length {
		h.state = label
		h.value(keys.plan, keys.at(b.keyStart+i))
		h.value(values.plan, values.at(b.start+i))
		h.endStream()
	}
}

func (h *Hash) values(p *plan, first unsafe.Pointer, n int) {
	switch {
	case p.oneWord && p.kind == reflect.Uint8:
		h.Text(unsafe.String((*byte)(first), n))
	case p.oneWord:
		for i := range n {
			h.Word(p.word(p.nth(first, i)))
		}
	default:
		for i := range n {
			h.value(p, p.nth(first, i))
		}
	}
}

func (h *Hash) value(p *plan, at unsafe.Pointer) {
	if p.sum != nil {
		p.sum(h, at)
		return
	}
	h.usual(p, at)
}

func (h *Hash) usual(p *plan, at unsafe.Pointer) {
	if p.kept {
		return
	}
	switch p.kind {
	case reflect.Struct:
		for i := range p.fields {
			f := &p.fields[i]
			if f.plan.oneWord {
				h.Word(f.plan.word(unsafe.Add(at, f.offset)))
			} else {
				h.value(f.plan, unsafe.Add(at, f.offset))
			}
		}
	case reflect.Array:
		h.values(p.elem(), at, p.length)
	case reflect.String:
		h.Text(*(*string)(at))
	case reflect.Interface:
		h.iface(p, at)
	case reflect.Slice, reflect.Map:
		h.reference(p, at)
	default:
		if h.older != nil {
			h.Word(h.older.identity(p, at))
		}
		if p.followed {
			h.reference(p, at)
			return
		}
		h.Word(p.word(at))
	}
}

func (h *Hash) iface(p *plan, at unsafe.Pointer) {
	inner, innerAt := p.unwrap(at)
	if inner == nil {
		h.Word(0)
		return
	}
	h.Word(inner.nameSum)
	if inner.direct || len(inner.links) == 0 {
		h.value(inner, innerAt) // it holds no further interface, so this recursion is shallow
		return
	}
	h.wrapped = append(h.wrapped, wrappedStream{located{inner, innerAt}, h.state})
}

func (h *Hash) reference(p *plan, at unsafe.Pointer) {
	i, length := h.snapshot.find(p, at)
	h.Word(uint64(length))
	if i < 0 || length == 0 {
		return
	}
	l := &h.labels[i]
	if l.closed {
		h.Word(l.value)
		return
	}
	l.value += mix(h.state, 1)
	if !l.reached {
		l.reached = true
		h.reached = append(h.reached, i)
	}
}

// word returns what counts of a value that has no parts.
func (p *plan) word(at unsafe.Pointer) uint64 {
	switch p.kind {
	case reflect.Bool, reflect.Int8, reflect.Uint8:
		return uint64(*(*uint8)(at))
	case reflect.Int16, reflect.Uint16:
		return uint64(*(*uint16)(at))
	case reflect.Int32, reflect.Uint32:
		return uint64(*(*uint32)(at))
	case reflect.Int64, reflect.Uint64:
		return *(*uint64)(at)
	case reflect.Int:
		return uint64(*(*int)(at))
	case reflect.Uint:
		return uint64(*(*uint)(at))
	case reflect.Float32:
		return floatWord(float64(*(*float32)(at)))
	case reflect.Float64:
		return floatWord(*(*float64)(at))
	case reflect.Complex64:
		return complexWord(complex128(*(*complex64)(at)))
	case reflect.Complex128:
		return complexWord(*(*complex128)(at))
	case reflect.Uintptr:
		return 0
	}
	if pointerAt(at) == nil {
		return 0
	}
	return 1
}

// floatWord makes every NaN alike, because processors differ in the bits that they give one.
func floatWord(f float64) uint64 {
	if math.IsNaN(f) {
		return math.MaxUint64
	}
	return math.Float64bits(f)
}

func complexWord(c complex128) uint64 {
	return mix(mix(0, floatWord(real(c))), floatWord(imag(c)))
}
