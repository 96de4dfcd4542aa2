module github.com/toki/toki/internal/bench

go 1.25.0

require (
	github.com/toki/toki v0.0.0
	github.com/tanema/gween v0.0.0-20221212145351-621cc8a459d1
	github.com/yohamta/donburi v1.15.7
)

require golang.org/x/text v0.41.0 // indirect

replace github.com/toki/toki => ../..
