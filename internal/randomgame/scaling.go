package randomgame

var scalingMoves, unrulyScalingMoves []Move
