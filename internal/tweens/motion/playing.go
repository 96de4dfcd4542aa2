package motion

// Step returns the step that s was started with.
func (s *State) Step() Step {
	if s.whole.node == empty {
		return Step{}
	}
	return Step{s.whole.node}
}

// Rows returns how many tracks and groups a playing of s keeps track of.
func (s Step) Rows() int {
	size := s.root.size()
	return size.tracks + int(size.groups)
}
