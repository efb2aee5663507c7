package bottest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// Settle waits until the bot has finished all the work that an interaction caused. Its arguments are the results
// of a call such as Discord.Run or Discord.Click.
func (h *Harness) Settle(in *fakediscord.Interaction, err error) {
	h.T.Helper()
	h.Must(err)
	h.Await("the interaction to be handled", func() bool {
		select {
		case <-in.Answered:
			return true
		case <-time.After(10 * time.Millisecond):
			// During an outage the answer never arrives, but the bot still logs the interaction.
			return strings.Contains(h.Log.String(), "id="+in.ID)
		}
	})
	h.Bot.Tasks.Wait(false)
}

// Run sends a slash command, written as a user would type it.
func (h *Harness) Run(u User, command string) string {
	h.T.Helper()
	h.Settle(h.Discord.Run(u, h.Channel, command))
	return h.Transcribe(u.Name + ": " + command)
}

// Press uses the newest control with that label that the user can see. For a menu, values are the user's choices.
func (h *Harness) Press(u User, label string, values ...string) string {
	h.T.Helper()
	return h.PressOn(u, h.Showing(u, label), label, values...)
}

// PressOn is like Press, but uses the control on the given message. The message may be an old copy, whose
// controls the bot has since removed.
func (h *Harness) PressOn(u User, m Message, label string, values ...string) string {
	h.T.Helper()
	control, _ := Labelled(m, label)
	h.Settle(h.Discord.Click(u, m, control.ID, values...))

	action := fmt.Sprintf("%s presses [%s]", u.Name, label)
	for _, option := range control.Options {
		if slices.Contains(values, option.Value) {
			action += " and takes " + option.Label
		}
	}
	return h.Transcribe(action)
}

// PressOld presses a button that no message at this Discord has, such as a button that an earlier release posted.
func (h *Harness) PressOld(u User, label, controlID string) string {
	h.T.Helper()
	// A click must come from a message, so the button borrows a help message that the transcript leaves out.
	h.Settle(h.Discord.Run(u, h.Channel, "/liarsbot help"))
	help := h.PrivateScreen(u)
	h.markShown(help)
	return h.PressOn(u, WithButton(help, label, controlID), label)
}

// WithButton returns a copy of a message, with one button in place of the message's own controls.
func WithButton(m Message, label, controlID string) Message {
	button := fakediscord.Component{Type: fakediscord.Button, ID: controlID, Label: label}
	m.Components = []fakediscord.Component{{Components: []fakediscord.Component{button}}}
	return m
}

// OpenModal presses a button that opens a form, and returns the interaction to pass to Submit.
func (h *Harness) OpenModal(u User, label string) *fakediscord.Interaction {
	h.T.Helper()
	m := h.Showing(u, label)
	button, _ := Labelled(m, label)
	in, err := h.Discord.Click(u, m, button.ID)
	h.Settle(in, err)
	return in
}

// Submit fills in the one field of a form that OpenModal opened, and sends the form.
func (h *Harness) Submit(u User, form *fakediscord.Interaction, words string) string {
	h.T.Helper()
	h.Settle(h.Discord.Submit(form, words))
	return h.Transcribe(u.Name + " writes: " + words)
}
