package discord

import (
	"slices"
	"strings"

	"liarsbot/bot/internal/chat"
	"liarsbot/bot/internal/text"
)

// This file makes whatever the bot says fit Discord's limits. Only a fitted message can be encoded, so no other code
// has to count characters for Discord's sake.

// These are Discord's limits. Those on text count characters.
const (
	maxRows          = 5
	maxButtonsPerRow = 5
	maxButtonLabel   = 80
	maxChoiceText    = 100
	maxPlaceholder   = 150
	maxAltText       = 1024
	maxModalText     = 45
	maxModalInput    = 4000
)

// A fitted is a message, or one part of a long message, that is within all of Discord's limits.
type fitted chat.Message

// fit returns the one or more messages that say all of m. No text and no button is lost: what is too much for one
// message goes on in the next, and the last has the picture and the bottom rows. Labels and alt text are shortened.
func fit(m chat.Message) []fitted {
	contents := []string{m.Content}
	if text.Length(m.Content) > chat.MaxContent {
		contents = text.Fit(strings.Split(m.Content, "\n"), 0)
	}

	var parts []fitted
	for _, content := range contents {
		parts = append(parts, fitted{Content: content, Ping: m.Ping, Silent: m.Silent})
	}
	for rows := range slices.Chunk(fitRows(m.Rows), maxRows) {
		if parts[len(parts)-1].Rows != nil {
			parts = append(parts, fitted{Silent: m.Silent})
		}
		parts[len(parts)-1].Rows = rows
	}
	if m.Picture != nil {
		picture := *m.Picture
		picture.Alt = text.Shorten(picture.Alt, maxAltText)
		parts[len(parts)-1].Picture = &picture
	}
	return parts
}

// fitRows wraps any row that has too many buttons, and drops any row that offers nothing.
func fitRows(rows []chat.Row) []chat.Row {
	var result []chat.Row
	for _, row := range rows {
		for buttons := range slices.Chunk(slices.Clone(row.Buttons), maxButtonsPerRow) {
			for i := range buttons {
				buttons[i].Label = text.Shorten(buttons[i].Label, maxButtonLabel)
			}
			result = append(result, chat.Row{Buttons: buttons})
		}
		if row.Menu == nil {
			continue
		}

		menu := *row.Menu
		menu.Placeholder = text.Shorten(menu.Placeholder, maxPlaceholder)
		menu.Choices = fitChoices(menu.Choices)
		if len(menu.Choices) > 0 {
			result = append(result, chat.Row{Menu: &menu})
		}
	}
	return result
}

// fitChoices keeps as many of the first choices as a menu or a list of suggestions may have. It leaves out a choice
// whose value is too long, because a shortened value would mean something else.
func fitChoices(choices []chat.Choice) []chat.Choice {
	var result []chat.Choice
	for _, choice := range choices {
		if len(result) == chat.MaxChoices {
			break
		}
		if text.Length(choice.Value) <= maxChoiceText {
			choice.Label = text.Shorten(choice.Label, maxChoiceText)
			result = append(result, choice)
		}
	}
	return result
}

func fitModal(m chat.Modal) chat.Modal {
	m.Title = text.Shorten(m.Title, maxModalText)
	m.Label = text.Shorten(m.Label, maxModalText)
	m.Max = min(m.Max, maxModalInput)
	return m
}
