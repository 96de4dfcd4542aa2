package overlay

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/toki/toki/components"
	"github.com/yohamta/donburi"
)

// about writes what a row is about: at the left its name, or else its field, and at the right where it is.
func (l *line) about(name, field string, owner donburi.Entity) {
	field = fieldName(field)
	kind := entityName(l.page.world, owner)
	if field == kind || strings.HasPrefix(field, kind+".") {
		kind = ""
	}
	if name == "" {
		name, field = field, ""
	}
	if owner != donburi.Null {
		l.right(fmt.Sprint("#", owner.Id()), 0, dim)
	}
	l.left(cmp.Or(name, unnamed), plain)
	if where := strings.TrimSpace(kind + " " + field); where != "" {
		l.right(where, 0, dim)
	}
}

// fieldName shortens "EnemyData.Stun" to "Enemy.Stun".
func fieldName(path string) string {
	if typeName, field, ok := strings.Cut(path, "."); ok {
		return withoutData(typeName) + "." + field
	}
	return path
}

func withoutData(name string) string { return cmp.Or(strings.TrimSuffix(name, "Data"), name) }

// entityName returns the name of e's first tag, or else of its first component that the game has named.
func entityName(w donburi.World, e donburi.Entity) (name string) {
	if w == nil || !w.Valid(e) {
		return ""
	}
	for _, c := range w.Entry(e).Archetype().ComponentTypes() {
		switch t := c.Typ(); {
		case !namedByGame(c):
		case t == reflect.TypeFor[donburi.Tag]() || t.Size() == 0:
			return withoutData(c.Name())
		case name == "":
			name = withoutData(c.Name())
		}
	}
	return name
}

// namedByGame is false for a name such as "int", "Tag" or "TimerData", which says nothing of the entity.
func namedByGame(c donburi.IComponentType) bool {
	if c.Name() != c.Typ().Name() {
		return !strings.HasPrefix(c.Name(), "toki.")
	}
	from := c.Typ().PkgPath()
	return from != "" && from != reflect.TypeFor[components.TimerData]().PkgPath() && !strings.HasPrefix(from, "github.com/yohamta/donburi")
}
