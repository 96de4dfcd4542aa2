package lifecycle

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/toki/toki/internal/storage"
	"github.com/yohamta/donburi"
)

// What is in a component runs. A column is a component type that has any of toki's types in it, and a site is
// where one of those lies. toki's own component types are columns with one site, at offset 0.

// column is one component type in one world.
type column struct {
	_ struct{} `checkpoint:"follow"`
	*storage.Column[Record]
	sites    []site          `checkpoint:"keep"`
	counters []storage.Field `checkpoint:"keep"` // its cooldowns and stopwatches
	onGames  int             // how many of its records are on the game's own entities
}

// site never changes.
type site struct {
	column *column `checkpoint:"keep"`
	index  int     // in column.sites
	set    uint8
	path   string
}

func (s *site) record(e donburi.Entity) *Record { return s.column.Expected(e, s.index) }

func (s *site) value(e donburi.Entity) unsafe.Pointer { return s.column.Get(e, s.index) }

// columns is the columns of a world.
type columns struct {
	all     []*column // by the ID of their component type, so in the same order however the layouts came
	seen    []bool    // by that ID: it has been looked into
	layouts int       // how many of the world's have been
	scanned []*column // those of all in which pickup could find anything
}

// findColumns looks into the component types of the layouts that are new.
func (w *World) findColumns() {
	layouts, found := w.Game.Archetypes(), &w.columns
	if !w.prepared || found.layouts == len(layouts) { // until Prepare, not all kinds are known
		return
	}
	for _, layout := range layouts[found.layouts:] {
		if storage.BusPayload(layout.ComponentTypes()) != nil { // it claims the event's type, and holds something smaller
			continue
		}
		for _, c := range layout.ComponentTypes() {
			if id := int(c.Id()); id >= len(found.seen) || !found.seen[id] {
				w.addColumn(c, nil)
			}
		}
	}
	found.layouts = len(layouts)
	found.scanned = slices.DeleteFunc(slices.Clone(found.all), func(c *column) bool { return !c.NeedsScan() })
}

// addColumn returns the new column of a component type, or nil if that has none of toki's types in it.
func (w *World) addColumn(component donburi.IComponentType, tag storage.Tag) *column {
	found := &w.columns
	for int(component.Id()) >= len(found.seen) {
		found.seen = append(found.seen, false)
	}
	found.seen[component.Id()] = true

	c, name := new(column), storage.NameOf(component)
	var watched []storage.Site
	for _, f := range storage.FindFields(component.Typ(), name, IsComponent) {
		set := slices.IndexFunc(w.sets, func(s anySet) bool { return s.runs(f.Type, tag != nil) })
		if f.Many() {
			w.reportHomeless(f)
		} else if f.Tagged {
			w.Calls.ReportOnce(f.Path, fmt.Errorf(`toki: %s cannot run, because its tag toki:"-" keeps it from going back with its clock; remove the tag`, f.Path))
		} else if set >= 0 {
			c.sites = append(c.sites, site{c, len(c.sites), uint8(set), f.Path})
			watched = append(watched, storage.Site{Offset: f.Offset, Setting: w.sets[set].setting()})
		}
	}
	c.counters = storage.FindFields(component.Typ(), name, isCounter)
	if len(c.sites)+len(c.counters) == 0 {
		return nil
	}
	c.Column = storage.NewColumn[Record](w.Game, component, tag, watched)
	i, _ := slices.BinarySearchFunc(found.all, c, func(a, b *column) int { return cmp.Compare(a.Component.Id(), b.Component.Id()) })
	found.all = slices.Insert(slices.Clone(found.all), i, c) // a caller may be going through the old list
	return c
}

// reportHomeless reports a slice or map of values that need a fixed address.
func (w *World) reportHomeless(f storage.Field) {
	inner := f.First()
	w.Calls.ReportOnce(f.Path, fmt.Errorf("toki: %s is a %v in a %v, where it has no fixed address and cannot run; use an array, "+
		"or keep pointers there: the handles that helpers such as systems.StartTimer return, or templates that must not run", inner.Path, inner.Type, f.Type.Kind()))
}

// IsComponent reports whether t is the value of one of toki's components.
func IsComponent(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() > 0 && IsHolder(t.Field(0).Type)
}

// IsHolder reports whether t is a Holder.
func IsHolder(t reflect.Type) bool {
	return t.PkgPath() == reflect.TypeFor[Record]().PkgPath() && strings.HasPrefix(t.Name(), "Holder[")
}

// eachRecord calls visit with each record that is on an entity: by column, entity id and site.
func (w *World) eachRecord(visit func(*Record)) {
	for _, c := range w.columns.all {
		for r := range c.Records {
			visit(r)
		}
	}
}

// recordsOn appends the records that are on e.
func (w *World) recordsOn(e donburi.Entity, to []*Record) []*Record {
	for _, c := range w.columns.all {
		for i := 0; c.Expects(e) && i < len(c.sites); i++ {
			if r := c.sites[i].record(e); r != nil {
				to = append(to, r)
			}
		}
	}
	return to
}

// hasSites reports whether e has a site, or had one at the last pickup.
func (w *World) hasSites(e donburi.Entity) bool {
	w.findColumns()
	layout := w.Game.Entry(e).Archetype().Layout()
	return slices.ContainsFunc(w.columns.all, func(c *column) bool {
		return c.Expects(e) || len(c.sites) > 0 && layout.HasComponent(c.Component)
	})
}

// Field returns the path of r's value in a component type of the game's, such as "EnemyData.Brain", and ""
// if it is in toki's own.
func (r *Record) Field() string {
	if r.World.sets[r.site.set].isOwn(r.site) {
		return ""
	}
	return r.site.path
}

// takeOff takes r off its entity. removed says that the entity is about to go; takeOff then reports
// whether that is known to have no other component.
func (r *Record) takeOff(removed bool) (alone bool) {
	c := r.site.column
	switch {
	case !r.Spawned:
		c.onGames--
	case removed:
		alone = c.Removing(r.Entity)
	}
	c.Forget(r.Entity, r.site.index)
	r.Entity = donburi.Null
	r.rest()
	return alone
}
