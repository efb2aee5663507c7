// Package chaos holds only the chaos test, in which many tables play at random while everything around them fails.
package chaos
