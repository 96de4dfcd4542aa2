package memory

import (
	"reflect"
	"unsafe"
)

// copies is a growing array of saved values of one type. It is allocated as that type, so the garbage
// collector keeps alive whatever the saved values point to.
type copies struct {
	plan    *plan
	values  reflect.Value // a slice, as long as its capacity
	first   unsafe.Pointer
	room    int
	used    int
	written int // values from here on hold no pointers
}

// reserve makes room for n more values, and returns the index of the first. It may move the others.
func (c *copies) reserve(n int) int {
	c.used += n
	if c.used > c.room {
		c.grow()
	}
	return c.used - n
}

func (c *copies) grow() {
	c.room = max(c.used, c.room+c.room/4)
	grown := reflect.MakeSlice(reflect.SliceOf(c.plan.typ), c.room, c.room)
	if c.first != nil {
		reflect.Copy(grown, c.values)
	}
	c.values = grown
	c.first = grown.UnsafePointer()
}

func (c *copies) at(i int) unsafe.Pointer {
	return c.plan.nth(c.first, i)
}

// releaseUnused lets go of what is left from an earlier, larger save.
func (c *copies) releaseUnused() {
	if len(c.plan.pointers) > 0 {
		for i := c.used; i < c.written; i++ {
			c.values.Index(i).SetZero()
		}
	}
	c.written = c.used
}
