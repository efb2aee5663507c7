package storage

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"liarsbot/internal/disk/disktest"
)

func TestDebtsAreNettedWithinACurrency(t *testing.T) {
	s := On(disktest.New())
	got := settled(t, s, beats(1, ana, ben, 5, "Rum"), beats(2, ben, ana, 8, "rum"), beats(3, ana, ben, 2, "gold"),
		beats(4, cleo, ana, 1, "gold"), beats(5, ana, cleo, 1, "gold"))
	if diff := cmp.Diff([]Debt{{ana, ben, 3, "Rum"}, {ben, ana, 2, "gold"}}, got.Debts); diff != "" {
		t.Error(diff)
	}
	forgiven, err := s.Forgive(guild, ana, ben)
	if left := settled(t, s).Debts; err != nil || !cmp.Equal(forgiven, []Debt{{ben, ana, 2, "gold"}}) || !cmp.Equal(left, []Debt{{ana, ben, 3, "Rum"}}) {
		t.Errorf("forgave %v, left %v, %v", forgiven, left, err)
	}
}
