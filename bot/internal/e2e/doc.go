// Package e2e holds only tests: those that run the built program, and those that drive its demo in a browser.
package e2e
