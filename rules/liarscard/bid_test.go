package liarscard

import (
	"errors"
	"testing"
)

func TestRefusedBids(t *testing.T) {
	t.Parallel()
	tests := []struct {
		before []string
		bid    Bid
		want   Refusal
	}{
		{nil, Bid{1, Mid}, ErrOpenInLow},
		{nil, Bid{0, Low}, ErrCountOutOfRange},
		{nil, Bid{16, Low}, ErrCountOutOfRange},
		{[]string{"3 Low"}, Bid{3, Low}, ErrNotARaise},
		{[]string{"3 Low"}, Bid{2, Mid}, ErrNotARaise},
		{[]string{"3 Low"}, Bid{4, High}, ErrSkipsCategory},
		{[]string{"3 Low", "3 Mid"}, Bid{9, Low}, ErrNotARaise},
		{[]string{"1 Low", "1 Mid", "1 High", "1 Figure"}, Bid{1, Crown}, ErrNoSuchCategory},
	}
	for _, test := range tests {
		g := example(t, standard, test.before...)
		if _, err := g.Bid(g.Turn, test.bid); !errors.Is(err, test.want) {
			t.Errorf("%v after %q: got %v, want %v", test.bid, test.before, err, test.want)
		}
	}
}
