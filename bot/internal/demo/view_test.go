package demo

import (
	"testing"

	"liarsbot/bot/internal/fakediscord"
)

func TestTheVersionChangesWhenOneMessageGoesAsAnotherComesOrIsEdited(t *testing.T) {
	t.Parallel()
	before := fingerprint([]fakediscord.Message{{ID: "1"}, {ID: "2"}})
	afters := [][]fakediscord.Message{
		{{ID: "1"}, {ID: "3"}},
		{{ID: "1", Edits: 1}},
		{{ID: "1", Edits: 1}, {ID: "2"}},
	}
	for _, after := range afters {
		if fingerprint(after) == before {
			t.Errorf("the page would not be redrawn for %+v", after)
		}
	}
}
