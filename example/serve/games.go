package main

// game is a main package to serve.
type game struct {
	Path  string // of its page, with a slash at each end
	Dir   string // in the module
	Title string
	Flags string // those that the page's query may set; any other parameter is ignored
}

var games = []game{
	{Path: "/", Dir: "example", Title: "Cellar Watch", Flags: "events headless swarm"},
	{Path: "/rollback/", Dir: "example/rollback", Title: "Rollback", Flags: "headless"},
}

func (g game) importPath() string { return "github.com/toki/toki/" + g.Dir }
