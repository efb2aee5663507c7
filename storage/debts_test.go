package storage

import (
	"testing"

	"liarsbot/internal/disk/disktest"
)

func TestDebtsAreNettedWithinACurrencyAndForgivenOneWay(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	settle(t, s,
		beatsFor(1, ana, ben, 5, "Rum"),
		beatsFor(2, ben, ana, 8, "rum"),
		beatsFor(3, ana, ben, 2, "gold"),
		beatsFor(4, cleo, ana, 1, "gold"),
		beatsFor(5, ana, cleo, 1, "gold"),
	)
	anaOwesRum := Debt{From: ana, To: ben, Amount: 3, Currency: "Rum"}
	benOwesGold := Debt{From: ben, To: ana, Amount: 2, Currency: "gold"}
	wantEqual(t, "the debts", savedTallies(t, s).Debts, []Debt{anaOwesRum, benOwesGold})

	forgiven, err := s.Forgive(guild, ana, ben)

	must(t, err)
	wantEqual(t, "the forgiven debts", forgiven, []Debt{benOwesGold})
	wantEqual(t, "the remaining debts", savedTallies(t, s).Debts, []Debt{anaOwesRum})
}

// A user owes a debt to themselves if a result gives that user two seats.
func TestADebtToOneselfIsErasedWithoutHarmToOtherDebts(t *testing.T) {
	t.Parallel()
	s := On(disktest.New())
	settle(t, s, beatsFor(1, ana, ana, 5, "rum"), beatsFor(2, ben, cleo, 1, "rum"))

	must(t, s.Forget(guild, ana))

	want := []Debt{{From: cleo, To: ben, Amount: 1, Currency: "rum"}}
	wantEqual(t, "the debts", savedTallies(t, s).Debts, want)
}
