package aseprite

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	digits     = "0123456789"
	separators = " _-"

	// cutMark stands where a tag was cut out of a name, and keeps the numbers on its two sides apart.
	cutMark = "#"

	// maxName is the longest name that is searched for tags and numbers, which keeps the search short.
	// Of a longer one, only the end is looked at.
	maxName = 512
)

// unsaved matches the default names from a sprite that was never saved, and so has an empty
// extension: "Sprite-0001 3.", or "Sprite-0001." if it has one frame.
var unsaved = regexp.MustCompile(`^Sprite-\d{4}( \(.*\))?( #.*)?( \d+)?\.$`)

var digitRun = regexp.MustCompile(`\d+`)

// frameName is a frame's name, taken apart. The export's Item Filename can put the sprite's title,
// a layer, a tag, the frame's number and its duration in any order, and each can hold digits.
type frameName struct {
	stem  string // without the extension
	bare  string // the stem without the duration and the tag, where they were recognised
	stock bool   // it has the extension of Aseprite's default names
	other bool   // it ends in a duration, a tag or a title, and so not in the frame's number
	tags  []*tag // that hold the frame
}

// frameNames takes every frame's name apart. The tags must be in range.
func (e *export) frameNames() []frameName {
	names := make([]frameName, len(e.frames))
	// A custom name can look like an unsaved sprite's by chance, but then its neighbours do not.
	custom := slices.ContainsFunc(e.frames, func(f frame) bool {
		return strings.HasSuffix(f.Filename, ".") && !unsaved.MatchString(f.Filename)
	})
	for i, f := range e.frames {
		names[i] = parseName(f.Filename, !custom)
	}
	for i := range e.tags {
		t := &e.tags[i]
		for frame := t.from; frame <= t.to; frame++ {
			names[frame].tags = append(names[frame].tags, t)
		}
	}
	e.cutDurations(names)
	cutTags(names)
	if endInOneTitle(names) {
		for i := range names {
			names[i].other = true
		}
	}
	return names
}

func parseName(name string, dotIsExtension bool) frameName {
	n := frameName{stem: name}
	// In "walk.3" and "v1.2 walk_3", what follows the dot is no extension.
	ext := strings.ToLower(path.Ext(name))
	word := strings.ContainsAny(ext, "abcdefghijklmnopqrstuvwxyz") && !strings.ContainsAny(ext, separators)
	if word || ext == "." && dotIsExtension {
		n.stem = strings.TrimSuffix(name, path.Ext(name))
		n.stock = ext == ".aseprite" || ext == ".ase" || ext == "."
	}
	n.bare = n.stem
	return n
}

// cutDurations takes the duration off the names if all end in theirs. In only some, it is chance.
func (e *export) cutDurations(names []frameName) {
	for i, n := range names {
		if !strings.HasSuffix(n.bare, strconv.Itoa(*e.frames[i].Duration)) {
			return
		}
	}
	for i := range names {
		n := &names[i]
		n.cutEnd(strconv.Itoa(*e.frames[i].Duration))
	}
}

// cutEnd takes off an ending that is not the frame's number.
func (n *frameName) cutEnd(end string) {
	n.bare = strings.TrimRight(strings.TrimSuffix(n.bare, end), separators)
	n.other = true
}

// endInTags reports whether the name of every tagged frame ends in its tag. A tag such as "2" may
// match a frame's number by chance, which is assumed if the untagged frames end in numbers too.
func endInTags(names []frameName) bool {
	worded, untagged, numbered := false, false, true
	for _, n := range names {
		end := n.longestTag(strings.HasSuffix)
		if len(n.tags) > 0 && end == "" {
			return false
		}
		_, ok := lastNumber(n.bare)
		worded = worded || strings.Trim(end, digits) != ""
		untagged = untagged || len(n.tags) == 0
		numbered = numbered && ok
	}
	return worded || !untagged || !numbered
}

// cutTags takes the tags out of the names.
func cutTags(names []frameName) {
	atEnd := endInTags(names)
	for i := range names {
		n := &names[i]
		if atEnd && len(n.tags) > 0 {
			n.cutEnd(n.longestTag(strings.HasSuffix))
			continue
		}
		// Elsewhere a tag is only in the way if it runs into a number, as attack2 does in "attack20".
		tag := n.longestTag(strings.Contains)
		before, after, _ := strings.Cut(n.bare, tag)
		touches := strings.TrimRight(before, digits) != before || strings.TrimLeft(after, digits) != after
		if touches && strings.ContainsFunc(tag, unicode.IsLetter) {
			n.bare = before + cutMark + after
		}
	}
}

// longestTag returns the longest name among the frame's tags that is found in its own, or "".
func (n frameName) longestTag(found func(name, tag string) bool) string {
	name := n.bare[max(0, len(n.bare)-maxName):]
	longest := ""
	for _, t := range n.tags {
		if len(t.name) > len(longest) && found(name, t.name) {
			longest = t.name
		}
	}
	return longest
}

// withoutTag is what the names of all frames share if they hold no frame number.
func (n frameName) withoutTag() string {
	name := strings.Replace(n.bare, n.longestTag(strings.Contains), "", 1)
	return strings.Trim(strings.ReplaceAll(name, cutMark, ""), separators)
}

// shape is the bare name with each number made 0.
func (n frameName) shape() string {
	return digitRun.ReplaceAllLiteralString(n.bare[max(0, len(n.bare)-maxName):], "0")
}

func (n frameName) hasNumberTag() bool {
	return slices.ContainsFunc(n.tags, func(t *tag) bool { return t.word() == "" })
}

// shows reports whether the tag's name, but for its digits, is in the frame's.
func (n frameName) shows(t *tag) bool {
	return strings.Contains(n.stem[max(0, len(n.stem)-maxName):], t.word())
}

// endInOneTitle recognises "0_hero2", "1_hero2": the last number never changes, and the names either
// hold another or repeat. A last 0 is likelier to be the first frame of several sprites or layers.
func endInOneTitle(names []frameName) bool {
	last, _ := lastNumber(names[0].stem)
	repeats, holdAnother := len(names) == 1, last != 0
	for i, n := range names {
		if number, ok := lastNumber(n.stem); !ok || number != last {
			return false
		}
		repeats = repeats || i > 0 && n.stem == names[i-1].stem
		holdAnother = holdAnother && strings.ContainsAny(strings.TrimRight(n.stem, digits), digits)
	}
	return repeats || holdAnother
}

// lastNumber returns the number that s ends in, if it does.
func lastNumber(s string) (int, bool) {
	number, err := strconv.Atoi(s[len(strings.TrimRight(s, digits)):])
	if err != nil {
		return 0, false
	}
	return number, true
}

// numbers lists the numbers in the bare name.
func (n frameName) numbers() []int {
	if len(n.bare) > maxName {
		return nil
	}
	var numbers []int
	for field := range strings.FieldsFuncSeq(n.bare, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := lastNumber(field)
		numbers = append(numbers, number)
	}
	return numbers
}

// follows reports whether the name is a default one from the same sprite and layer as first, which
// is that of its frame 0: "imp 3.aseprite" follows "imp 0.aseprite".
func (n frameName) follows(first frameName) bool {
	title := strings.TrimRight(n.stem, digits)
	return n.stock && title != n.stem && strings.HasSuffix(title, " ") && first.stem == title+"0"
}

// endsInLoneTag recognises the name of a tag of one frame, to which Aseprite adds no number.
func (n frameName) endsInLoneTag() bool {
	return slices.ContainsFunc(n.tags, func(t *tag) bool {
		if t.from != t.to {
			return false
		}
		rest, ok := strings.CutSuffix(n.stem, t.name)
		return ok && (!n.stock || strings.HasSuffix(rest, "#"))
	})
}

// endsInNumber reports whether the name ends in what may be the frame's number.
func (n frameName) endsInNumber() bool {
	_, ok := lastNumber(n.stem)
	return ok && !n.other
}

func (n frameName) endsInWords() bool {
	_, ok := lastNumber(n.stem)
	return !ok
}
