// Package release has the tests that keep a release's promises: the API only grows, the core
// packages need no display, and the code in the docs compiles.
package release
