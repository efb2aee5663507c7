package command_test

import (
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
)

func TestEachPlaceWhereTheBotCanOnlyAnswerIsRecognised(t *testing.T) {
	t.Parallel()
	for name, makeChannel := range bottest.AnswerOnlyVenues {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := bottest.New(t)
			h.ExpectedRefusals = []int{bottest.NotInThread}
			h.Enter(makeChannel(h.Discord, h.Guild))
			h.Run(h.Installer(), "/shuffle draw")

			venues := 0
			for _, folder := range []string{"guilds", "dms"} {
				for _, content := range h.Files(folder) {
					venues += strings.Count(content, `"answer_only": true`)
				}
			}
			if venues != 1 {
				t.Errorf("%d games are saved as being where the bot can only answer", venues)
			}
		})
	}
}
