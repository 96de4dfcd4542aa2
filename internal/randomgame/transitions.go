package randomgame

var transitionMoves, unrulyTransitionMoves []Move
