package shuffle_test

import (
	"fmt"
	"strings"
	"testing"

	"liarsbot/bot/internal/bottest"
	"liarsbot/bot/internal/fakediscord"
	"liarsbot/bot/internal/localtime"
)

// chooseZone takes the choice whose label has some text, from the menus of the newest private message.
func chooseZone(h *bottest.Harness, u bottest.User, text string) string {
	h.T.Helper()
	m, _, _ := h.Discord.Newest(h.Channel, func(m bottest.Message) bool { return m.Only == u.ID })
	for _, menu := range m.Controls() {
		for _, option := range menu.Options {
			if strings.Contains(option.Label, text) {
				return h.PressOn(u, m, menu.Placeholder, option.Value)
			}
		}
	}
	h.T.Fatalf("no menu offers %q", text)
	return ""
}

func TestASharedNameIsSettledByAMenu(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	ana, ben := h.User("Ana"), h.User("Ben")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:Cordoba"), "no Shuffle in this channel")
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:Cordoba"), "only Ana", "Which place", "!set a ritual")

	// The menu still works after the game has moved on.
	h.Press(ben, "Red")
	h.Want(chooseZone(h, ana, "Córdoba, ES · Europe/Madrid · 13:00"), "#games", "09:00 `Europe/Madrid`")
	h.WantOneLiveMessage()

	for _, typed := range []string{"Ibiza", "Açores", "SP", "LA", "Central Time", "Atlantis"} {
		h.Run(ana, "/shuffle ritual 10 zone:"+typed)
		h.Want(chooseZone(h, ana, "Somewhere else"), "What time is it there now?")
	}
	h.Want(chooseZone(h, ana, "17:45"), "10:00 `Asia/Kathmandu`")
}

func TestAnUnknownNameIsSettledByTheTimeThere(t *testing.T) {
	t.Parallel()
	h := bottest.New(t)
	h.Enter(h.Discord.AddPrivateChannel(fakediscord.FriendsDM, "friends"))
	ana := h.Installer()
	h.Run(ana, "/shuffle draw")
	h.Want(h.Run(ana, "/shuffle ritual 9 zone:Hobbiton"), "only Ana", "don't know that place", "What time is it there")

	m, _, _ := h.Discord.Newest(h.Channel, func(m bottest.Message) bool { return m.Only == ana.ID })
	menus := fmt.Sprint(m.Controls())
	for _, clock := range localtime.WorldClocks(h.World.Now()) {
		h.Want(menus, clock.Label())
	}
	h.Want(chooseZone(h, ana, "01:00 · Auckland"), "#friends", "09:00 `Pacific/Auckland`")
}
