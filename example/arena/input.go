package arena

// Input is what the player asks for in one frame, by whatever device.
type Input struct {
	Move  Vec  // held; each axis from -1 to 1
	Swing bool // held; a second press in a swing makes a combo

	// These are true only in the frame of the press.
	Dash, Slow, Pause, Up, Down, Confirm bool
	Strike                               bool // of the sword, even if no frame saw it let go since the last

	Point Choice // moves a menu's cursor to this line, ahead of Confirm
	Away  bool   // the player has just turned to something else
}

// acts reports whether the player is playing, and not only reading or pausing.
func (in Input) acts() bool {
	return !in.Move.IsZero() || in.Swing || in.Dash || in.Slow || in.Confirm
}
