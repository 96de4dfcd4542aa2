module github.com/toki/toki/internal/oracle

go 1.25.0

require (
	github.com/go-co-op/gocron/v2 v2.23.2
	github.com/hajimehoshi/bitmapfont/v4 v4.2.0
	github.com/jonboulle/clockwork v0.5.0
	github.com/toki/toki v0.0.0
	github.com/solarlune/resolv v0.6.0
	github.com/yohamta/donburi v1.15.7
)

require (
	github.com/google/uuid v1.6.0 // indirect
	github.com/kvartborg/vector v0.1.2 // indirect
	github.com/pierrec/lz4/v4 v4.1.29 // indirect
	github.com/robfig/cron/v3 v3.0.1 // indirect
	golang.org/x/image v0.45.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/toki/toki => ../..
