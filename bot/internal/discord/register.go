package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"liarsbot/bot/internal/chat"
)

// Registered is a command that Discord has accepted.
type Registered struct {
	ID   chat.ID `json:"id"`
	Name string  `json:"name"`
}

// Register replaces the application's commands in one server. If guild is 0, Register replaces the global commands,
// which every server and DM sees. It returns the commands as Discord has them.
func (c *Client) Register(
	ctx context.Context, app, guild chat.ID, installs Installs, commands []chat.Command,
) ([]Registered, error) {
	isGlobal := guild == 0
	path := fmt.Sprintf("/applications/%s/guilds/%s/commands", app, guild)
	if isGlobal {
		path = fmt.Sprintf("/applications/%s/commands", app)
	}

	encoded := make([]wireCommand, len(commands))
	for i, command := range commands {
		encoded[i] = encodeCommand(command)
		// Discord takes contexts and install types only on global commands.
		if isGlobal {
			encoded[i].Contexts, encoded[i].Installs = installs.encode(command)
		}
	}

	registered, err := do[[]Registered](ctx, c, call{method: http.MethodPut, path: path, body: encoded})
	if hasCode(err, codeEntryPointRemoved) {
		return c.registerKeepingEntryPoint(ctx, path, encoded)
	}
	return registered, err
}

// registerKeepingEntryPoint registers commands for an application that has Activities switched on. Discord gives such
// an application an Entry Point command, and refuses any list of commands that leaves the Entry Point out.
func (c *Client) registerKeepingEntryPoint(
	ctx context.Context, path string, commands []wireCommand,
) ([]Registered, error) {
	registered, err := do[[]json.RawMessage](ctx, c, call{method: http.MethodGet, path: path})
	if err != nil {
		return nil, err
	}

	// Discord's Entry Point command is registered again as raw JSON, because wireCommand lacks some of its fields.
	all := []json.RawMessage{}
	for _, raw := range registered {
		if isEntryPoint(raw) {
			all = append(all, raw)
		}
	}
	for _, command := range commands {
		raw, err := json.Marshal(command)
		if err != nil {
			return nil, err
		}
		all = append(all, raw)
	}

	return do[[]Registered](ctx, c, call{method: http.MethodPut, path: path, body: all})
}

func isEntryPoint(raw json.RawMessage) bool {
	var command struct{ Type int }
	err := json.Unmarshal(raw, &command)
	return err == nil && command.Type == typeEntryPoint
}
