package memory

import (
	"reflect"
	"unsafe"
)

func (b *block) liveMap() reflect.Value {
	return b.plan.value(unsafe.Pointer(&b.at))
}

func (s *Snapshot) keysAndValues(b *block) (keys, values *copies) {
	return s.copiesOf(b.plan.key()), s.copiesOf(b.plan.elem())
}

func (s *Snapshot) saveMap(b *block, index int) {
	live := b.liveMap()
	keys, values := s.keysAndValues(b)
	b.length = live.Len()
	b.keyStart = keys.reserve(b.length)
	b.start = values.reserve(b.length)
	s.mapIter.Reset(live)
	for i := 0; s.mapIter.Next(); i++ {
		keys.values.Index(b.keyStart + i).SetIterKey(&s.mapIter)
		values.values.Index(b.start + i).SetIterValue(&s.mapIter)
	}
	s.mapIter.Reset(reflect.Value{})
	saved := *b // a discovery may move b
	s.discoverAll(keys, saved.keyStart, saved.length, index)
	s.discoverAll(values, saved.start, saved.length, index)
}

func (s *Snapshot) restoreMap(b *block) {
	keys, values := s.keysAndValues(b)
	if s.mapUnchanged(b) {
		return
	}
	live := b.liveMap()
	live.Clear()
	for i := range b.length {
		live.SetMapIndex(keys.values.Index(b.keyStart+i), values.values.Index(b.start+i))
	}
}

func (s *Snapshot) mapUnchanged(b *block) bool {
	live := b.liveMap()
	if live.Len() != b.length {
		return false
	}
	if b.length == 0 {
		return true
	}
	keys, values := s.keysAndValues(b)
	present := reflect.New(values.plan.typ)
	for i := range b.length {
		found := live.MapIndex(keys.values.Index(b.keyStart + i))
		if !found.IsValid() {
			return false
		}
		present.Elem().Set(found)
		if !values.plan.sameBytes(present.UnsafePointer(), values.at(b.start+i), 1) {
			return false
		}
	}
	return true
}
