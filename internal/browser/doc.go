// Package browser tests the example's WebAssembly build in headless Chromium. It is a module of its
// own, so that toki's users get no browser driver, and toki's other tests need no browser.
package browser
