package main

import (
	"errors"
	"flag"
	"io"
	"strings"
	"testing"
)

func output(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	err := run(t.Context(), args, &out, io.Discard)
	return strings.Join(strings.Fields(out.String()), ""), err
}

func TestSubcommands(t *testing.T) {
	for line, want := range map[string]string{
		"version": "liarsbot",
		"verify draws=2 id=1234567890123456789 secret=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f": "7♠5♣",
	} {
		if got, err := output(t, strings.Fields(line)...); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, %v", line, got, err)
		}
	}
	for line, want := range map[string]error{"-h": flag.ErrHelp, "demo -h": flag.ErrHelp, "dance": errUsage, "export now": errUsage, "demo -port 1": errUsage} {
		if _, err := output(t, strings.Fields(line)...); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", line, err, want)
		}
	}
}
