package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"liarsbot/bot/internal/chat"
)

// These are Discord's numbers for the ways in which an application can be installed.
const (
	toServer = 0
	toUser   = 1
)

// Installs is the ways in which the developer portal lets the application be installed.
type Installs struct {
	Servers bool
	Users   bool
}

// Installs reads the application's settings. If Discord refuses to show them, the application is taken to be
// one that only servers can install.
func (c *Client) Installs(ctx context.Context) (Installs, error) {
	type application struct {
		Types map[int]json.RawMessage `json:"integration_types_config"`
	}
	app, err := do[application](ctx, c, call{method: http.MethodGet, path: "/applications/@me"})
	if err != nil && CauseOf(err) == Transient && !hasStatus(err, http.StatusNotFound) {
		return Installs{}, err
	}

	byUsers := app.Types[toUser] != nil
	return Installs{Servers: app.Types[toServer] != nil || !byUsers, Users: byUsers}, nil
}

// encode returns where a command is offered, and through which kinds of install, in Discord's numbers.
func (i Installs) encode(c chat.Command) (contexts, types []int) {
	contexts = []int{inServer, inBotDM}
	if i.Servers {
		types = append(types, toServer)
	}
	if i.Users {
		contexts = append(contexts, inOtherDM)
		types = append(types, toUser)
	}
	if c.ForManagers {
		contexts = []int{inServer}
	}
	return contexts, types
}

const authorizeURL = "https://discord.com/oauth2/authorize"

// InviteURL returns the link that adds the bot to a server.
func InviteURL(app chat.ID) string {
	const query = "?client_id=%s&scope=bot+applications.commands&permissions=%d"
	return authorizeURL + fmt.Sprintf(query, app, chat.BotPermissions)
}

// UserInstallURL returns the link that adds the commands to a person's account.
func UserInstallURL(app chat.ID) string {
	const query = "?client_id=%s&integration_type=1&scope=applications.commands"
	return authorizeURL + fmt.Sprintf(query, app)
}
