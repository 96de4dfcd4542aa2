package steer

// Last returns the latest call, or the zero Call if there is none.
func (l *Log) Last() Call {
	if l == nil {
		return Call{}
	}
	return l.last
}
