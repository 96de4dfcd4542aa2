package randomgame

var tweenMoves, unrulyTweenMoves []Move
