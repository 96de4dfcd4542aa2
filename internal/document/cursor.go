package document

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
)

// cursor moves through JSON that is known to be valid. encoding/json has no way to do that without a copy
// of every token, which would make a load several times as slow.
type cursor struct{ rest []byte }

// damage is what reading panics with, and recovers as an error.
type damage struct{ error }

func fail(format string, args ...any) { panic(damage{fmt.Errorf(format, args...)}) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(damage{err})
	}
	return value
}

// try returns what fn failed with, or nil.
func try(fn func()) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case damage:
			err = value.error
		default:
			panic(value)
		}
	}()
	fn()
	return nil
}

// peek passes over space and separators, and returns the first byte of what comes next.
func (c *cursor) peek() byte {
	for c.rest[0] <= ' ' || c.rest[0] == ',' || c.rest[0] == ':' {
		c.rest = c.rest[1:]
	}
	return c.rest[0]
}

// raw passes over a value, and returns it.
func (c *cursor) raw() []byte {
	first, rest := c.peek(), c.rest
	end := 1
	switch first {
	case '"', '[', '{':
		end = closing(rest)
	default:
		for end < len(rest) && rest[end] > ' ' && rest[end] != ',' && rest[end] != ']' && rest[end] != '}' {
			end++
		}
	}
	c.rest = rest[end:]
	return rest[:end]
}

// closing returns the length of the string, array or object that data begins with.
func closing(data []byte) int {
	for i, depth := 0, 0; ; i++ {
		switch data[i] {
		case '"':
			for i++; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
}

// text reads a string. The result may be part of the document.
func (c *cursor) text() []byte {
	raw := c.raw()
	if raw[0] != '"' {
		fail("it has %.40s where text belongs", raw)
	}
	if bytes.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	var s string
	_ = json.Unmarshal(raw, &s) // it is valid
	return []byte(s)
}

// parts yields once for each element of an array or member of an object, which the caller must then read.
func (c *cursor) parts(open byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		if c.peek() != open {
			fail("it has %.40s where %c…%c belongs", c.raw(), open, open+2)
		}
		c.rest = c.rest[1:]
		for i := 0; c.peek() != open+2; i++ { // in ASCII, each closing bracket is two after its opening one
			if !yield(i) {
				return
			}
		}
		c.rest = c.rest[1:]
	}
}

// count returns the length of the array that comes next.
func (c cursor) count() (n int) {
	for range c.parts('[') {
		c.raw()
		n++
	}
	return n
}

// members is an object that refers to a value, or wraps one. Each field is JSON, or nil.
type members struct{ object, entity, component, name, at, length, room, typ, value, list, entries, bytes []byte }

func (c *cursor) members() (m members) {
	for range c.parts('{') {
		switch key, raw := c.text(), c.raw(); string(key) {
		case "object":
			m.object = raw
		case "entity":
			m.entity = raw
		case "component":
			m.component = raw
		case "name":
			m.name = raw
		case "at":
			m.at = raw
		case "length":
			m.length = raw
		case "room":
			m.room = raw
		case "type":
			m.typ = raw
		case "value":
			m.value = raw
		case "list":
			m.list = raw
		case "map":
			m.entries = raw
		case "bytes":
			m.bytes = raw
		default:
			fail("it has the member %.40q where none such belongs", key)
		}
	}
	return m
}

// in returns a cursor on a member, which must be there.
func in(member []byte) *cursor {
	if member == nil {
		fail("a member is missing")
	}
	return &cursor{member}
}
