package memory

import "math/bits"

// index finds a place among a snapshot's blocks. It is a hash table by address, with linear probing:
// a Go map would take longer over each small slice than copying it does.
type index struct {
	slots []int32 // the index of a block plus 1, or 0; a power of two of them, at most half in use
}

// slot returns the slot of a place, or else the free one that it should get.
func (x *index) slot(blocks []block, where place) *int32 {
	mask := uint64(len(x.slots) - 1)
	key := uint64(uintptr(where.at)) + uint64(where.count)<<40
	i := key * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(mask)
	for x.slots[i] != 0 && blocks[x.slots[i]-1].place != where {
		i = (i + 1) & mask
	}
	return &x.slots[i]
}

// find returns the index of a place's block, or -1.
func (x *index) find(blocks []block, where place) int {
	if len(x.slots) == 0 {
		return -1
	}
	return int(*x.slot(blocks, where)) - 1
}

// makeRoom makes room for one more block.
func (x *index) makeRoom(blocks []block) {
	if 2*len(blocks) < len(x.slots) {
		return
	}
	x.slots = make([]int32, max(2*len(x.slots), 8))
	for i := range blocks {
		*x.slot(blocks, blocks[i].place) = int32(i + 1)
	}
}
