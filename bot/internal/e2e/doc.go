// Package e2e holds the tests that run liarsbot from the outside: as a real process, in a browser, and under
// random faults of the network, the gateway and the power supply. The package has no code but its tests.
package e2e
