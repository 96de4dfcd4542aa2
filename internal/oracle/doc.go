// Package oracle checks toki's calendars against gocron. It is a module of its own, so that toki's
// users do not depend on gocron.
package oracle
