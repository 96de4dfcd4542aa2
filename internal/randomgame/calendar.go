package randomgame

var calendarMoves, unrulyCalendarMoves []Move
