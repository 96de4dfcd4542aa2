package arena

import "fmt"

// The game's named events, each with the type of its payload.
const (
	FightBegan     = "FightBegan"     // bool: whether the opening was skipped
	WaveBegan      = "WaveBegan"      // int: its number
	WaveCleared    = "WaveCleared"    // int
	MonsterSpawned = "MonsterSpawned" // Sighting
	MonsterHit     = "MonsterHit"     // Sighting
	MonsterDead    = "MonsterDead"    // Sighting
	Footstep       = "Footstep"       // Vec
	Combo          = "Combo"          // Vec: the second swing has begun
	Dashed         = "Dashed"         // Vec
	TimeScaled     = "TimeScaled"     // float64: the monsters' speed
	HeroHurt       = "HeroHurt"       // int: the hearts left
	GameOver       = "GameOver"       // Vec
	CoinTaken      = "CoinTaken"      // int: the gold in the purse
	QuestDone      = "QuestDone"      // int: the kills that it took
	ChestOpened    = "ChestOpened"    // Vec
	ChestCounting  = "ChestCounting"  // time.Duration: the time left
	ChestReady     = "ChestReady"     // Vec
	GiftOpened     = "GiftOpened"     // Vec
	GiftCounting   = "GiftCounting"   // time.Duration: the time left
	GiftReady      = "GiftReady"      // Vec
	Paused         = "Paused"         // Status
	Resumed        = "Resumed"        // Status
)

// Sighting says what a monster was, and where.
type Sighting struct {
	Breed *Breed
	Pos   Vec
}

func (s Sighting) String() string {
	return fmt.Sprintf("%s at %.0f, %.0f", s.Breed.Name, s.Pos.X, s.Pos.Y)
}
