package overlay

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/toki/toki/systems"
)

// maxQuery is in letters.
const maxQuery = 64

// finder picks a tag by a part of its name. The filter follows its choice, key by key.
type finder struct {
	before  string          // the filter that Esc goes back to
	tags    []string        // read once, since the game stands still meanwhile
	live    map[string]bool // those of the tags that are not just the names of events
	query   []rune
	matches []string // the best first
	chosen  int      // an index of matches
}

// passes reports whether a filter lets a name through.
func passes(filter, name string) bool { return filter == systems.All || filter == name }

// allTags returns All and then, in order, each name that the filter could be set to. The current one
// is among them even if it is gone from the world. It also returns those that are not of events.
func (in *inspector) allTags() (tags []string, live map[string]bool) {
	live = map[string]bool{}
	tags = []string{in.tag}
	if in.world != nil {
		const none = "" // so nothing is copied but the tags, which a limit would cut
		awaited := map[string]bool{}
		for _, l := range systems.InspectSome(in.world, systems.All, listLimit).Listeners {
			awaited[l.Event] = true
		}
		for _, tag := range systems.InspectSome(in.world, none, -1).Tags {
			tags = append(tags, tag)
			live[tag] = !awaited[strconv.Quote(tag)]
		}
	}
	for _, h := range in.recent.history {
		tags = append(tags, h.name)
	}
	for name := range in.watched.names {
		tags = append(tags, name)
		live[name] = true
	}
	tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == systems.All || tag == "" })
	slices.Sort(tags)
	return slices.Insert(slices.Compact(tags), 0, systems.All), live
}

func (in *inspector) previousTag() { in.moveFilter(-1) }

func (in *inspector) nextTag() { in.moveFilter(+1) }

// moveFilter goes round the finder's matches, or without a finder, all the tags.
func (in *inspector) moveFilter(by int) {
	if f := in.finder; f != nil {
		f.chosen = goRound(f.chosen, by, len(f.matches))
		in.tag, in.turned = f.tag(), 0
		return
	}
	tags, _ := in.allTags()
	in.tag = tags[goRound(slices.Index(tags, in.tag), by, len(tags))]
}

func goRound(index, by, length int) int {
	if length == 0 {
		return 0
	}
	return ((index+by)%length + length) % length
}

// toggleFinder leaves the filter as it is.
func (in *inspector) toggleFinder() {
	in.turned = 0
	if in.finder != nil {
		in.finder = nil
		return
	}
	tags, live := in.allTags()
	in.finder = &finder{before: in.tag, tags: tags, live: live, matches: tags}
	in.barOnly = false
}

// pick sets the filter, and closes the finder.
func (in *inspector) pick(tag string) {
	in.tag, in.turned = tag, 0
	in.finder = nil
}

func (in *inspector) steerFinder(d *devices) {
	f := in.finder
	query := slices.Clone(f.query)
	if d.pressed(ebiten.KeyBackspace) && len(query) > 0 {
		query = query[:len(query)-1]
	}
	for _, r := range d.typed(nil) {
		if unicode.IsGraphic(r) && len(query) < maxQuery {
			query = append(query, r)
		}
	}
	if !slices.Equal(query, f.query) {
		in.search(query)
		in.readSoon()
	}

	switch {
	case d.pressed(ebiten.KeyArrowUp):
		in.previousTag()
	case d.pressed(ebiten.KeyArrowDown):
		in.nextTag()
	case d.pressed(ebiten.KeyEnter), d.pressed(ebiten.KeyNumpadEnter):
		in.pick(f.tag())
	case d.pressed(ebiten.KeyEscape):
		in.pick(f.before)
	default:
		return
	}
	in.readSoon()
}

// search ignores case. It puts the very name that was typed first, then what is live, and among equals
// the names that begin with the query.
func (in *inspector) search(query []rune) {
	f := in.finder
	typed := string(query)
	lower := strings.ToLower(typed)
	var ranks [5][]string
	for _, tag := range f.tags {
		at := strings.Index(strings.ToLower(fieldName(tag)), lower)
		switch {
		case at < 0:
		case typed == "" || fieldName(tag) == typed:
			ranks[0] = append(ranks[0], tag)
		case f.live[tag]:
			ranks[1+min(at, 1)] = append(ranks[1+min(at, 1)], tag)
		default:
			ranks[3+min(at, 1)] = append(ranks[3+min(at, 1)], tag)
		}
	}
	f.query = query
	f.matches = slices.Concat(ranks[:]...)
	f.chosen = 0
	in.tag, in.turned = f.tag(), 0
}

// tag returns the chosen match. With none it is the text as typed, to wait for a name that is yet to come.
func (f *finder) tag() string {
	if len(f.matches) == 0 {
		return string(f.query)
	}
	return f.matches[f.chosen]
}

func tagLabel(tag string) string {
	if tag == systems.All {
		return "all"
	}
	return fieldName(tag)
}

// tagList shows the finder's matches.
func (in *inspector) tagList() list {
	f := in.finder
	return list{
		title: "Tags", rows: len(f.matches), total: len(f.matches), width: 18, keepInView: f.chosen,
		row: func(l *line, i int) {
			colour := plain
			if i == f.chosen {
				colour = amber
			}
			l.left(tagLabel(f.matches[i]), colour)
		},
		pick: func(i int) { in.pick(f.matches[i]) },
	}
}
