package calendar

import (
	"errors"
	"time"
)

// SavedSchedule is a Schedule in a saved world. Its zero value is none.
type SavedSchedule struct {
	Every string // "day", "week" or "month"
	Day   int
	At    time.Duration // since midnight
	Zone  *time.Location

	Once time.Time
	Own  OwnSchedule // of a type of the game's
}

// Save returns a schedule, which may be nil, as data.
func Save(schedule Schedule) SavedSchedule {
	switch s := schedule.(type) {
	case once:
		return SavedSchedule{Once: s.at}
	case daily:
		return SavedSchedule{Every: "day", At: s.at.sinceMidnight, Zone: s.at.zone}
	case weekly:
		return SavedSchedule{Every: "week", Day: int(s.day), At: s.at.sinceMidnight, Zone: s.at.zone}
	case monthly:
		return SavedSchedule{Every: "month", Day: s.day, At: s.at.sinceMidnight, Zone: s.at.zone}
	}
	return SavedSchedule{Own: OwnSchedule(schedule)}
}

// Load is the reverse of Save.
func (s *SavedSchedule) Load() (Schedule, error) {
	switch at := (timeOfDay{s.At, s.Zone}); {
	case !s.Once.IsZero():
		return once{s.Once}, nil
	case s.Every == "":
		return s.Own, nil
	case s.Zone == nil || s.At < 0 || s.At >= oneDay:
	case s.Every == "day":
		return daily{at}, nil
	case s.Every == "week":
		return weekly{time.Weekday(s.Day), at}, nil
	case s.Every == "month":
		return monthly{s.Day, at}, nil
	}
	return nil, errors.New("a Schedule cannot be right")
}

// OwnSchedule is a Schedule that is written as any other interface.
type OwnSchedule Schedule
