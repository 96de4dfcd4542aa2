package memory

import "math/bits"

// index finds a place among a snapshot's blocks. It is a hash table by address, with linear probing:
// a Go map would take longer over each small slice than copying it does.
type index struct {
	slots []slot // a power of two of them, at most half in use
}

type slot struct {
	hash  uint32 // so that passing over another place loads no block
	block int32  // its index plus 1, or 0 in a free slot
}

func (where place) hash() uint32 {
	key := uint64(uintptr(where.at)) + uint64(where.count)<<40
	return uint32(key * 0x9e3779b97f4a7c15 >> 32)
}

// slot returns the slot of a place, or else the free one that it should get.
func (x *index) slot(blocks []block, where place, hash uint32) *slot {
	mask := uint32(len(x.slots) - 1)
	for i := hash >> bits.LeadingZeros32(mask); ; i = (i + 1) & mask {
		s := &x.slots[i]
		if s.block == 0 || s.hash == hash && blocks[s.block-1].place == where {
			return s
		}
	}
}

// find returns the index of a place's block, or -1.
func (x *index) find(blocks []block, where place) int {
	if len(x.slots) == 0 {
		return -1
	}
	return int(x.slot(blocks, where, where.hash()).block) - 1
}

// add notes a place as the block that comes after these. It reports false if it is among them already.
func (x *index) add(blocks []block, where place) bool {
	if 2*len(blocks) >= len(x.slots) {
		x.grow(blocks)
	}
	hash := where.hash()
	s := x.slot(blocks, where, hash)
	if s.block != 0 {
		return false
	}
	*s = slot{hash, int32(len(blocks) + 1)}
	return true
}

func (x *index) grow(blocks []block) {
	x.slots = make([]slot, max(2*len(x.slots), 8))
	for i := range blocks {
		x.add(blocks[:i], blocks[i].place)
	}
}
