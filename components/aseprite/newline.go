package aseprite

import "bytes"

// escapeNewlines escapes the line breaks and tabs inside strings. JSON forbids them there, but some
// versions of Aseprite write user data just as it was typed.
//
// Each line break taken from a string is put back after it, so that errors give the file's own lines.
func escapeNewlines(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for {
		before, rest, found := bytes.Cut(data, []byte(`"`))
		end := closingQuote(rest)
		if !found || end < len(rest) && !mayFollowString(rest[end+1:]) {
			// Either no string is left or a quote is missing, which the parser reports best as it is.
			return append(out, data...)
		}
		out = append(out, before...)
		out = append(out, '"')
		out = appendEscaped(out, rest[:end])
		if end == len(rest) {
			return out
		}
		out = append(out, '"')
		for range bytes.Count(rest[:end], []byte("\n")) {
			out = append(out, '\n')
		}
		data = rest[end+1:]
	}
}

// closingQuote finds the end of the string that data is inside, or returns len(data).
func closingQuote(data []byte) int {
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(data)
}

func mayFollowString(data []byte) bool {
	data = bytes.TrimLeft(data, " \t\r\n")
	return len(data) == 0 || bytes.ContainsAny(data[:1], ",:]}")
}

func appendEscaped(out, text []byte) []byte {
	for _, b := range text {
		switch b {
		case '\n':
			out = append(out, `\n`...)
		case '\r':
			out = append(out, `\r`...)
		case '\t':
			out = append(out, `\t`...)
		default:
			out = append(out, b)
		}
	}
	return out
}
