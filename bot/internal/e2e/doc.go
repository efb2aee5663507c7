// Package e2e holds the tests that run liarsbot from the outside: as a real process, in a browser, and through a
// storm of faults. The package has no code but its tests.
package e2e
