package text

import (
	"fmt"
	"regexp"
	"strings"

	"liarsbot/bot/internal/chat"
)

// commandPattern matches a command as the catalogues write it, and captures its name and any options after the name.
// A user's text never matches, because Escape puts a backslash between its backtick and its slash.
var commandPattern = regexp.MustCompile("`/(\\w+ \\w+)(?: ([^`]+))?`")

// SetCommandIDs makes the messages name commands by mentions, which a player can tap. The ids are
// those that Discord gave, under full names such as "liarsbot help". Any other command stays plain text.
func (c *Catalogue) SetCommandIDs(ids map[string]chat.ID) { c.commandIDs.Store(&ids) }

// mentionCommands turns each registered command in a message into a mention.
func (c *Catalogue) mentionCommands(message string) string {
	ids := c.commandIDs.Load()
	if ids == nil || !strings.Contains(message, "`/") {
		return message
	}

	return commandPattern.ReplaceAllStringFunc(message, func(plain string) string {
		parts := commandPattern.FindStringSubmatch(plain)
		name, options := parts[1], parts[2]
		id, isRegistered := (*ids)[name]
		switch {
		case !isRegistered:
			return plain
		case options == "":
			return fmt.Sprintf("</%s:%s>", name, id)
		}
		// A mention cannot hold options.
		return fmt.Sprintf("</%s:%s> `%s`", name, id, options)
	})
}
