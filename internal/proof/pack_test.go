package proof

import "testing"

func TestAPackedProofKeepsItsForm(t *testing.T) {
	t.Parallel()
	const (
		line = "seats=3 deck=spanish id=1234567890123456789 " +
			"secret=000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"
		packed = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8RIhD0femBFQ.3..spanish"
	)
	names := []string{"seats", "decks", "deck"}

	if got, err := Pack(line, names); got != packed || err != nil {
		t.Errorf("packed as %s, %v", got, err)
	}
	if got, err := Unpack(packed, names); got != line || err != nil {
		t.Errorf("unpacked as %s, %v", got, err)
	}
	for _, damaged := range []string{"", packed[1:], packed + ".true"} {
		if got, err := Unpack(damaged, names); err == nil {
			t.Errorf("%q is unpacked as %s", damaged, got)
		}
	}
}
