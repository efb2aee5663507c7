package bottest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"liarsbot/bot/internal/fakediscord"
)

// Settle waits until the bot has done with an interaction, answered or not.
func (h *Harness) Settle(in *fakediscord.Interaction, err error) {
	h.T.Helper()
	h.Must(err)
	h.Await("the interaction to be handled", func() bool {
		select {
		case <-in.Answered:
			return true
		case <-time.After(50 * time.Millisecond):
			return strings.Contains(h.Log.String(), "id="+in.ID)
		}
	})
	h.Bot.Tasks.Wait(false)
}

// Run sends a command. Like every action, it returns what it added to the transcript.
func (h *Harness) Run(u User, command string) string {
	h.T.Helper()
	h.Settle(h.Discord.Run(u, h.Channel, command))
	return h.Transcribe(u.Name + ": " + command)
}

func Labelled(m Message, label string) (fakediscord.Component, bool) {
	for _, c := range m.Controls() {
		if c.Label == label || c.Placeholder == label {
			return c, true
		}
	}
	return fakediscord.Component{}, false
}

// Showing returns the newest message on which a user sees that control.
func (h *Harness) Showing(u User, label string) Message {
	h.T.Helper()
	m, ok, _ := h.Discord.Newest(h.Channel, func(m Message) bool {
		_, has := Labelled(m, label)
		return has && (m.Only == "" || m.Only == u.ID)
	})
	if !ok {
		h.Must(fmt.Errorf("%s sees no %q", u.Name, label))
	}
	return m
}

// Live returns the newest public message with controls.
func (h *Harness) Live() Message {
	m, _, _ := h.Discord.Newest(h.Channel, IsLive)
	return m
}

func IsLive(m Message) bool { return m.Only == "" && len(m.Components) > 0 }

func (h *Harness) Offers(label string) bool {
	_, ok := Labelled(h.Live(), label)
	return ok
}

func (h *Harness) Press(u User, label string, values ...string) string {
	h.T.Helper()
	return h.PressOn(u, h.Showing(u, label), label, values...)
}

func (h *Harness) PressOn(u User, m Message, label string, values ...string) string {
	h.T.Helper()
	c, _ := Labelled(m, label)
	h.Settle(h.Discord.Click(u, m, c.ID, values...))
	action := fmt.Sprintf("%s presses [%s]", u.Name, label)
	for _, o := range c.Options {
		if slices.Contains(values, o.Value) {
			action += " and takes " + o.Label
		}
	}
	return h.Transcribe(action)
}

// PressOld presses a button that is no longer on any message here.
func (h *Harness) PressOld(u User, label, control string) string {
	h.T.Helper()
	h.Settle(h.Discord.Run(u, h.Channel, "/liarsbot help"))
	m, _, _ := h.Discord.Newest(h.Channel, func(m Message) bool { return m.Only == u.ID })
	h.shown[m.ID] = m.Content
	m.Components = []fakediscord.Component{{Components: []fakediscord.Component{{Type: fakediscord.Button, ID: control, Label: label}}}}
	return h.PressOn(u, m, label)
}

func (h *Harness) OpenModal(u User, label string) *fakediscord.Interaction {
	h.T.Helper()
	m := h.Showing(u, label)
	c, _ := Labelled(m, label)
	in, err := h.Discord.Click(u, m, c.ID)
	h.Settle(in, err)
	return in
}

func (h *Harness) Submit(u User, form *fakediscord.Interaction, words string) string {
	h.T.Helper()
	h.Settle(h.Discord.Submit(form, words))
	return h.Transcribe(u.Name + " writes: " + words)
}

// Pass moves the clock on.
func (h *Harness) Pass(d time.Duration) string {
	h.elapsed.Add(int64(d))
	return h.WakeDue(fmt.Sprintf("(%v later)", d))
}

func (h *Harness) GoTo(t time.Time) { h.elapsed.Store(int64(t.Sub(Epoch))) }

func (h *Harness) WakeDue(action string) string {
	for _, s := range h.Bot.Shards() {
		s.WakeDue()
	}
	h.Bot.Tasks.Wait(false)
	for _, s := range h.Bot.Shards() {
		s.Tables.Checkpoint()
	}
	return h.Transcribe(action)
}

// Advance moves the clock on, and wakes no game.
func (h *Harness) Advance(d time.Duration) { h.elapsed.Add(int64(d)) }
