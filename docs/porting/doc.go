// Package porting checks the code of porting.md: packages before and after must play alike.
package porting
